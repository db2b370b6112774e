#include "smt/nonlinear/constraints.hpp"

#include <algorithm>

namespace gameproof::smt {
namespace {

constexpr std::size_t greatest_degree = 8;

void add_reason(Instances& reasons, const Instance& instance) {
  if (std::ranges::count(reasons, instance.formula, &Instance::formula) == 0) reasons.push_back(instance);
}

/// `polynomial` is `rest + multiple * zero`, and `rest` does not have the unknown.
struct Reduction {
  Term rest;
  Term multiple;
};

/// Requires that `zero` is the unknown plus terms without it.
Reduction reduce(Term polynomial, Term unknown, Term zero) {
  const Term none = polynomial->store->number(0);
  Reduction reduction = {polynomial, none};
  for (Term step = cofactor_of(polynomial, unknown); step != none; step = cofactor_of(reduction.rest, unknown)) {
    reduction = {reduction.rest - multiplied_out(zero, step), reduction.multiple + step};
  }
  return reduction;
}

/// Only products count, and high degrees count most.
std::size_t weight_of(Term polynomial) {
  std::size_t weight = 0;
  for (const Term monomial : monomials_of(polynomial)) weight += degree_of(monomial) * (degree_of(monomial) - 1);
  return weight;
}

bool has_in_product(Term polynomial, Term unknown) {
  return std::ranges::any_of(monomials_of(polynomial),
                             [&](Term monomial) { return is_product(monomial) && is_among(unknown, monomial->args); });
}

struct Pivot {
  Term unknown;
  Term zero;
  std::ptrdiff_t growth = 0;
};

/// The unknown of `zero == 0` whose elimination leaves the lightest polynomials.
std::optional<Pivot> best_pivot(Term zero, const Terms& polynomials) {
  std::optional<Pivot> best;
  for (const auto& [unknown, coefficient] : linear(zero).parts) {
    if (is_product(unknown) || abs(coefficient) != 1 || has_in_product(zero, unknown)) continue;
    Pivot pivot = {unknown, zero * coefficient};
    bool is_too_high = false;
    for (const Term polynomial : polynomials) {
      if (degree_of(zero) == 1 && !has_in_product(polynomial, unknown)) continue;
      is_too_high = is_too_high ||
                    (has_in_product(polynomial, unknown) && degree_of(polynomial) * degree_of(zero) > greatest_degree);
      if (is_too_high) break;
      const Term rest = reduce(polynomial, unknown, pivot.zero).rest;
      pivot.growth += static_cast<std::ptrdiff_t>(weight_of(rest)) - static_cast<std::ptrdiff_t>(weight_of(polynomial));
    }
    if (!is_too_high && (!best || pivot.growth <= best->growth)) best = pivot;
  }
  return best;
}

/// `equality` has the reasons of both its halves.
Conjunction eliminated(const Conjunction& conjunction, const Pivot& pivot, const Constraint& equality) {
  Conjunction result = {{}, conjunction.eliminated};
  result.eliminated.push_back({pivot.unknown, {pivot.zero, -pivot.zero}});
  for (Constraint constraint : conjunction.constraints) {
    const auto [rest, multiple] = reduce(constraint.polynomial, pivot.unknown, pivot.zero);
    if (rest != constraint.polynomial) constraint.rest_on(equality);
    if (!is_number(multiple)) {
      const Term subject = pivot.unknown * monomials_of(multiple)[0];
      add_reason(constraint.reasons, polynomial_axiom("product_zero", subject, {pivot.zero, multiple}));
    }
    constraint.polynomial = rest;
    result.add(std::move(constraint));
  }
  return result;
}

/// Simplest first, each with the reasons of both its halves.
Constraints equalities_of(const Constraints& constraints) {
  Constraints equalities;
  for (const Constraint& half : constraints) {
    if (is_number(half.polynomial) || linear(half.polynomial).parts[0].second < 0) continue;
    const auto other = std::ranges::find(constraints, -half.polynomial, &Constraint::polynomial);
    if (other != constraints.end()) equalities.emplace_back(half).rest_on(*other);
  }
  std::ranges::stable_sort(equalities, {}, [](const Constraint& equality) {
    return std::pair(weight_of(equality.polynomial), monomials_of(equality.polynomial).size());
  });
  return equalities;
}

bool differ_by_number(Term a, Term b) {
  if (a->kind == Kind::Sum && b->kind == Kind::Sum) return a->args == b->args && a->coefficients == b->coefficients;
  return monomials_of(a) == monomials_of(b) && is_number(a - b);
}

/// Gives the unknown the value that is nearest to 0 within its bounds. False if there is none.
bool restore(const Eliminated& gone, Valuation& values) {
  Integer& value = values[gone.unknown] = 0;
  for (const Term bound : gone.bounds) {
    const Integer excess = value_of(bound, values);
    const Integer slope = value_of(cofactor_of(bound, gone.unknown), values);
    if (excess < 0 && slope != 0) value -= floor_divide(excess, abs(slope)) * slope.sign();
  }
  return std::ranges::all_of(gone.bounds, [&](Term bound) { return value_of(bound, values) >= 0; });
}

}  // namespace

void Constraint::rest_on(const Constraint& other) {
  for (const Instance& reason : other.reasons) add_reason(reasons, reason);
  for (const Term split : other.splits) add_once(splits, split);
}

void Conjunction::add(Constraint constraint) {
  const Term polynomial = constraint.polynomial = tightened(constraint.polynomial);
  if (is_number(polynomial) && polynomial->value >= 0) return;
  for (Constraint& known : constraints) {
    if (!differ_by_number(known.polynomial, polynomial)) continue;
    if (linear(polynomial).constant < linear(known.polynomial).constant) known = std::move(constraint);
    return;
  }
  constraints.push_back(std::move(constraint));
}

std::optional<Valuation> Conjunction::solved_by(Valuation values) const {
  std::erase_if(values, [](const auto& entry) { return is_product(entry.first); });
  const auto holds = [&](const Constraint& constraint) { return value_of(constraint.polynomial, values) >= 0; };
  if (!std::ranges::all_of(constraints, holds)) return std::nullopt;
  for (std::size_t i = eliminated.size(); i-- > 0;) {
    if (!restore(eliminated[i], values)) return std::nullopt;
  }
  return values;
}

Conjunction without_equalities(Conjunction conjunction, Elimination elimination) {
  TermSet tried;
  for (bool has_changed = true; std::exchange(has_changed, false);) {
    for (const Constraint& equality : equalities_of(conjunction.constraints)) {
      if (!tried.insert(equality.polynomial).second) continue;
      const std::optional<Pivot> pivot = best_pivot(equality.polynomial, conjunction.polynomials());
      if (!pivot) continue;
      const bool is_simpler = degree_of(pivot->zero) == 1 || pivot->growth < 0;
      if (!is_simpler && elimination == Elimination::WhereSimpler) continue;
      conjunction = eliminated(conjunction, *pivot, equality);
      has_changed = true;
      break;
    }
  }
  return conjunction;
}

Decision contradiction_of(const Constraints& constraints, const Instances& lemmas, TermStore& store) {
  Constraint contradiction = {store.number(-1), lemmas};
  for (const Constraint& constraint : constraints) contradiction.rest_on(constraint);
  return {std::move(contradiction)};
}

Instance polynomial_axiom(std::string_view name, Term subject, const Terms& arguments) {
  const auto axiom = std::ranges::find(axioms(), name, &Axiom::name);
  GAMEPROOF_REQUIRE(axiom != axioms().end());
  return {axiom->at(arguments), Lemma::Axiom, subject, arguments, 0, &*axiom};
}

Instance product_lemma(Term p, Term q) {
  return polynomial_axiom("product_not_negative", monomials_of(p)[0] * monomials_of(q)[0], {p, q});
}

Reply Allowance::ask(const Script& script, bool is_tracking, Tactic tactic, Work effort, std::string_view name) const {
  if (left() == 0) return {};
  const std::vector<bool> tracked(script.assertions, is_tracking);
  return solver.check(script, tracked, tactic, std::min(effort, left()), store.budget(), name);
}

Valuation probed_values(const Script& script, const Model& model) {
  Valuation values;
  for (const Probe& probe : script.probes) values[probe.term] = model.numbers({probe.term})[0];
  return values;
}

}  // namespace gameproof::smt
