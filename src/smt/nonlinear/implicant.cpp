#include "smt/nonlinear/implicant.hpp"

#include <algorithm>

#include "smt/nonlinear/squares.hpp"

namespace gameproof::smt {
namespace {

constexpr std::size_t greatest_cost = 1'000'000;

bool is_floor_phi(Term term) { return is_call(term, Symbol::FloorPhi); }
bool is_division(Term term) { return is_call(term, Symbol::Quotient) || is_call(term, Symbol::Remainder); }

/// Whether it says no more than exact products and Implicant::define() do.
bool is_implied(const Instance& instance) {
  const Term subject = instance.subject;
  if (instance.lemma != Lemma::Axiom) return false;
  const Trigger trigger = instance.axiom->trigger;
  if (trigger == Trigger::Divisors || trigger == Trigger::Polynomials) return false;
  return is_product(subject) || is_division(subject) || is_floor_phi(subject) || is_call(subject, Symbol::Isqrt);
}

/// The terms of which one must matter before the instance does. None if it always does.
Terms triggers_of(const Instance& instance) {
  if (instance.subject == Term() || is_product(instance.subject)) return {};
  if (instance.lemma == Lemma::Symmetry) return subterms(instance.formula, is_game_call);
  return {instance.subject};
}

Term golden_excess(Term x, Term e) { return x * x - x * e - e * e; }

}  // namespace

Implicant::Implicant(Term goal, const Instances& instances, const Model& model) : model_(model), pending_{goal} {
  for (const Instance& instance : instances) {
    if (is_implied(instance)) continue;
    const Terms triggers = triggers_of(instance);
    if (triggers.empty()) pending_.push_back(instance.formula);
    for (const Term trigger : triggers) about_[trigger].push_back(&instance);
  }
  saturate();
}

void Implicant::saturate() {
  while (!pending_.empty()) {
    for (const Term formula : std::exchange(pending_, {})) justify(formula);
  }
}

Term Implicant::truth_of(Term formula) {
  const auto [entry, is_new] = truths_.try_emplace(formula);
  if (is_new) entry->second = model_.evaluate(formula);
  return entry->second;
}

/// A guess at how much it would bring.
std::size_t Implicant::cost_of(Term formula) {
  if (is_value(formula) || is_constant(formula)) return 0;
  if (const auto found = costs_.find(formula); found != costs_.end()) return found->second;
  std::size_t cost = is_atom(formula) ? 8 : 1;
  for (const Term arg : formula->args) cost += cost_of(arg);
  return costs_[formula] = std::min(cost, greatest_cost);
}

/// Adds what gives the formula the truth value that it has in the model.
void Implicant::justify(Term formula) {
  if (formula->kind == Kind::Not) return justify(formula[0]);
  if (is_value(formula) || !justified_.insert(formula).second) return;
  const Term truth = truth_of(formula);
  if (!is_value(truth)) return;
  if (formula->kind == Kind::Zero) return justify_sign(formula[0]);
  if (formula->kind == Kind::AtMostZero) return require(is_true(truth) ? -formula[0] : formula[0] - 1);
  if (is_atom(formula) || is_constant(formula)) return reach(formula);
  if (formula->kind == Kind::Iff || is_true(truth) == (formula->kind == Kind::And)) {
    for (const Term arg : formula->args) justify(arg);
    return;
  }
  const Terms enough = filtered(formula->args, [&](Term arg) { return truth_of(arg) == truth; });
  const auto is_done = [&](Term arg) { return justified_.contains(arg->kind == Kind::Not ? arg[0] : arg); };
  if (enough.empty() || std::ranges::any_of(enough, is_done)) return;
  justify(std::ranges::min(enough, {}, [&](Term arg) { return cost_of(arg); }));
}

void Implicant::justify_sign(Term polynomial) {
  const int sign = number_of(polynomial).sign();
  if (sign >= 0) require(polynomial - sign);
  if (sign <= 0) require(-polynomial + sign);
}

void Implicant::require(Term polynomial, Instances reasons) {
  if (!is_multiplied_out(polynomial)) return;
  for (const Term unknown : unknowns_of({polynomial})) reach(unknown);
  bound_floor_phi(polynomial);
  exclude_irrational_root(polynomial, reasons);
  conjunction_.add({polynomial, std::move(reasons)});
}

void Implicant::reach(Term atom) {
  if (!is_reached_.insert(atom).second) return;
  reached_.push_back(atom);
  for (const Instance* instance : about_[atom]) pending_.push_back(instance->formula);
  if (!atom->is_truth) define(atom);
}

/// The polynomial facts that fix an unknown. The solver knows each, or it is part of the unknown's range axiom.
void Implicant::define(Term unknown) {
  TermStore& store = *unknown->store;
  const auto provided = [&](Term guard, const Terms& laws) { pending_.push_back(implies(guard, store.all(laws))); };
  if (unknown->kind == Kind::Choice) {
    justify(unknown[0]);
    justify_sign(unknown - unknown[is_true(truth_of(unknown[0])) ? 1 : 2]);
  } else if (unknown->kind == Kind::Divide) {
    if (define_by_radicand(unknown)) return;
    require(unknown[0] - unknown * unknown->value);
    require(unknown * unknown->value + (unknown->value - 1) - unknown[0]);
  } else if (unknown->kind == Kind::Modulo) {
    justify_sign(unknown[0] - divide(unknown[0], unknown->value) * unknown->value - unknown);
  } else if (is_division(unknown)) {
    const Term n = unknown[0];
    const Term m = unknown[1];
    const Term rest = builtin(Symbol::Remainder, {n, m});
    provided(ge(m, 1), {eq(n, m * builtin(Symbol::Quotient, {n, m}) + rest), ge(rest, 0), lt(rest, m)});
  } else if (is_call(unknown, Symbol::Isqrt)) {
    const Term n = unknown[0];
    provided(ge(n, 0), {ge(unknown, 0), le(unknown * unknown, n), lt(n, (unknown + 1) * (unknown + 1))});
  } else if (is_floor_phi(unknown)) {
    const Term e = unknown[0];
    justify(ge(e, 0));
    if (number_of(e) < 0) return;
    for (const Term bound : {e * 89 - unknown * 55, unknown * 34 + 33 - e * 55, unknown - e}) conjunction_.add({bound});
  }
}

/// The quadratic formula, `floor((isqrt(n) + c) / d)`, is bounded by the inequalities that it solves, which spares the
/// root as an unknown. False for any other quotient.
bool Implicant::define_by_radicand(Term quotient) {
  const std::optional<RootRange> range = root_range_of(quotient);
  if (!range || number_of(range->radicand()) < 0) return false;
  const auto [root, least, beyond] = *range;
  justify(ge(range->radicand(), 0));
  justify(ge(least, 0));
  if (number_of(least) >= 0) require(range->radicand() - multiplied_out(least, least), {range->lemma_at(least)});
  require(beyond - 1, {range->lemma_at(beyond)});
  require(multiplied_out(beyond, beyond) - range->radicand() - 1, {range->lemma_at(beyond)});
  return true;
}

/// `x <= floor(phi * e)` and its negation become quadratic inequalities in x and e, which spares an unknown. Any other
/// use of the floor needs those for the floor itself.
void Implicant::bound_floor_phi(Term polynomial) {
  const Terms floors = filtered(unknowns_of({polynomial}), is_floor_phi);
  for (const Term floor : floors) {
    const Term e = floor[0];
    if (number_of(e) <= 0) {
      justify(ge(e, 1));
      continue;
    }
    const auto bound = [&](Term x, bool is_below) {
      justify(ge(e, 1));
      if (is_below) justify(ge(x, 0));
      if (is_below && number_of(x) < 0) return;
      const Term excess = golden_excess(x, e);
      require(is_below ? -excess - 1 : excess - 1, {polynomial_axiom("floor_phi_compared", floor, {e, x})});
    };
    const Term slope = cofactor_of(polynomial, floor);
    if (floors.size() == 1 && is_number(slope) && abs(slope->value) == 1) {
      bound(slope->value > 0 ? floor - polynomial : floor + polynomial + 1, slope->value > 0);
    } else if (bounded_floors_.insert(floor).second) {
      bound(floor, true);
      bound(floor + 1, false);
    }
  }
}

/// `2 * y * y - x * x >= 0` is strict, unless y is 0. Over the reals it is not, and no number of splits would show it.
void Implicant::exclude_irrational_root(Term polynomial, const Instances& reasons) {
  if (degree_of(polynomial) != 2 || homogeneous_part(polynomial, 2) != polynomial) return;
  const std::optional<PellForm> form = as_pell_form(polynomial);
  if (!form || form->c < 0 || isqrt(form->c) * isqrt(form->c) == form->c) return;
  justify_sign(form->y);
  if (number_of(form->y) == 0) return;
  const Terms arguments = {form->x, polynomial->store->number(form->c), form->y};
  const Instance lemma = polynomial_axiom("irrational_root", monomials_of(polynomial)[0], arguments);
  conjunction_.add({polynomial - 1, concatenated(reasons, {lemma})});
}

bool Implicant::takes_move() const {
  return std::ranges::any_of(reached_, [&](Term atom) {
    return is_exists(atom) && has_subterm(atom, is_game_call) && is_true(model_.evaluate(atom));
  });
}

bool Implicant::separate_calls(const Model& solved) {
  const Terms before = conjunction_.polynomials();
  const Terms calls = filtered(reached_, [](Term atom) { return atom->kind == Kind::Apply; });
  for (std::size_t i = 0; i < calls.size(); ++i) {
    for (std::size_t j = 0; j < i; ++j) {
      const Term a = calls[i];
      const Term b = calls[j];
      if (a->function != b->function || solved.numbers(a->args) != solved.numbers(b->args)) continue;
      if (solved.evaluate(a) != solved.evaluate(b))
        pending_.push_back(implies(a->store->equal(a->args, b->args), eq(a, b)));
    }
  }
  saturate();
  return conjunction_.polynomials() != before;
}

Model Implicant::with_solution(const Valuation& solution, const Terms& constants) const {
  std::vector<std::pair<Term, Term>> values;
  for (const Term atom : reached_) {
    const bool is_computed = is_floor_phi(atom) || (!is_atom(atom) && !is_constant(atom));
    if (is_computed) continue;
    values.emplace_back(atom, atom->is_truth ? model_.evaluate(atom) : atom->store->number(value_of(atom, solution)));
  }
  for (const Term constant : constants) {
    if (!is_reached_.contains(constant)) values.emplace_back(constant, model_.evaluate(constant));
  }
  return Model(std::move(values));
}

}  // namespace gameproof::smt
