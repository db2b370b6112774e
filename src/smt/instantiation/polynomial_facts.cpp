#include "smt/instantiation/polynomial_facts.hpp"

#include <algorithm>

#include "smt/instantiation/rational_roots.hpp"
#include "smt/nonlinear/squares.hpp"

namespace gameproof::smt {
namespace {

constexpr std::size_t most_matches = 4;
constexpr std::size_t most_matched_products = 12;
constexpr std::size_t greatest_matched_degree = 4;

void add_parities(Term formula, Instances& found) {
  const auto is_halved = [](Term term) {
    const bool is_division = term->kind == Kind::Divide || term->kind == Kind::Modulo;
    return is_division && is_ground(term) && floor_remainder(term->value, 2) == 0 && degree_of(term[0]) == 2;
  };
  for (const Term halved : subterms(formula, is_halved)) {
    Term root = formula->store->number(0);
    for (const auto& [monomial, coefficient] : linear(halved[0]).parts) {
      const bool is_square = is_product(monomial) && monomial[0] == monomial[1];
      if (is_square && floor_remainder(coefficient, 2) == 1) root = root + monomial[0];
    }
    if (is_number(root)) continue;
    const Term rest = halved[0] - multiplied_out(root, root + 1);
    const bool is_exact = halved->kind == Kind::Divide && halved->value == 2 && divide(rest, 2) * 2 == rest;
    found.push_back(is_exact ? polynomial_axiom("exact_half", halved, {root, divide(rest, 2)})
                             : polynomial_axiom("square_parity", halved, {root}));
  }
}

/// What a quotient of a square root says of the radicand, at the ends of the root's range.
void add_radicands(Term formula, Instances& found) {
  const auto is_quotient = [](Term term) { return term->kind == Kind::Divide && is_ground(term); };
  for (const Term quotient : subterms(formula, is_quotient)) {
    const std::optional<RootRange> range = root_range_of(quotient);
    if (!range) continue;
    for (const Term end : {range->least, range->beyond}) found.push_back(range->lemma_at(end));
  }
}

/// Each way to make the fact's highest monomial one of the products, such that its others are among them too.
void add_matches(const Universal& universal, const Terms& products, Instances& found) {
  const auto is_plain = [&](Term term) {
    const auto is_variable = [&](Term factor) { return is_among(factor, universal.variables); };
    return is_product(term) && std::ranges::all_of(term->args, is_variable);
  };
  const Terms own = subterms(universal.statement, is_plain);
  if (own.empty()) return;
  const Term highest = std::ranges::max(own, {}, degree_of);
  if (degree_of(highest) > greatest_matched_degree || highest->variables.size() < universal.variables.size()) return;
  const auto has_degree = [&](Term product) { return degree_of(product) == degree_of(highest); };
  std::size_t room = most_matches;
  for (const Term product : first_few(filtered(products, has_degree), most_matched_products)) {
    Terms factors = product->args;
    do {
      const Terms values = substitute(universal.variables, highest->args, factors);
      const auto occurs = [&](Term monomial) { return is_among(monomial, products); };
      if (!std::ranges::all_of(substitute(own, universal.variables, values), occurs)) continue;
      if (room-- == 0) return;
      const Term formula = substitute(universal.statement, universal.variables, values);
      found.push_back({formula, Lemma::Claim, {}, values, universal.fact.value_or(0)});
    } while (std::next_permutation(factors.begin(), factors.end(), older));
  }
}

}  // namespace

Instances polynomial_facts(const Problem& problem, const Grounding& grounding) {
  Instances found = rational_root_lemmas(problem, grounding.instances());
  add_parities(problem.goal, found);
  add_radicands(problem.goal, found);
  for (const Instance& instance : grounding.instances()) {
    if (instance.lemma == Lemma::Axiom && is_product(instance.subject)) continue;
    add_parities(instance.formula, found);
    add_radicands(instance.formula, found);
  }
  const Terms products = filtered(grounding.atoms(), is_product);
  for (const Universal& universal : problem.universals) {
    if (universal.fact && universal.patterns.empty()) add_matches(universal, products, found);
  }
  return found;
}

Instances without_stray_facts(const Problem& problem, Instances instances) {
  const auto is_guessed = [&](const Instance& instance) {
    if (instance.lemma != Lemma::Claim) return false;
    const auto is_placed = [&](const LemmaHint& hint) {
      return hint.claim == instance.claim && !hint.arguments.empty();
    };
    if (problem.hints != nullptr && std::ranges::any_of(problem.hints->lemmas, is_placed)) return false;
    const auto fact = std::ranges::find(problem.universals, instance.claim, &Universal::fact);
    return fact != problem.universals.end() && fact->patterns.empty();
  };
  Terms formulas = {problem.goal};
  for (const Instance& instance : instances) {
    const bool is_on_product = instance.lemma == Lemma::Axiom && is_product(instance.subject);
    if (!is_guessed(instance) && !is_on_product) formulas.push_back(instance.formula);
  }
  TermSet known;
  for (const Term formula : formulas) {
    for (const Term product : subterms(formula, is_product)) known.insert(product);
  }
  const auto is_new = [&](Term term) { return is_product(term) && !known.contains(term); };
  std::erase_if(instances, [&](const Instance& instance) {
    return is_guessed(instance) && has_subterm(instance.formula, is_new);
  });
  return instances;
}

}  // namespace gameproof::smt
