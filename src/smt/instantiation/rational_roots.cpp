#include "smt/instantiation/rational_roots.hpp"

#include <algorithm>

#include "smt/nonlinear/constraints.hpp"

namespace gameproof::smt {
namespace {

constexpr std::size_t most_choices = 2;

/// What the polynomial is for each way in which its `if`, `min` and `max` may go.
Terms branches_of(Term polynomial) {
  const Terms choices = filtered(unknowns_of({polynomial}), [](Term term) { return term->kind == Kind::Choice; });
  Terms branches = {polynomial};
  for (const Term choice : first_few(choices, most_choices)) {
    for (const Term branch : std::exchange(branches, {})) {
      for (const Term taken : {choice[1], choice[2]}) add_once(branches, replace(branch, choice, taken));
    }
  }
  return branches;
}

/// The x, y, c and p for which the polynomial is `x * x + c * y * y - p * x * y`.
std::optional<Terms> as_monic_form(Term polynomial, Term x, Term y) {
  const Term p = -cofactor_of(cofactor_of(polynomial, x), y);
  const Term rest = polynomial + p * x * y - x * x;
  const Term c = cofactor_of(cofactor_of(rest, y), y);
  if (!is_number(c) || c->value == 0 || rest != c * y * y) return std::nullopt;
  return Terms{x, y, c, p};
}

void add_lemmas(Term quotient, Instances& found) {
  const Term q = quotient->store->variable("q");  // The quotient itself has the choices too, and must keep them.
  for (const Term remainder : branches_of(quotient[0] - quotient[1] * q)) {
    const Terms sides = unknowns_of({cofactor_of(remainder, q)});
    if (sides.size() != 2) continue;
    for (const std::size_t first : {0, 1}) {
      const std::optional<Terms> arguments = as_monic_form(remainder, sides[first], sides[1 - first]);
      if (arguments)
        found.push_back(polynomial_axiom("rational_root", quotient, substitute(*arguments, {q}, {quotient})));
    }
  }
}

}  // namespace

Instances rational_root_lemmas(const Problem& problem, const Instances& instances) {
  const auto is_quotient = [](Term term) { return is_call(term, Symbol::Quotient) && is_ground(term); };
  Instances at_goal;
  for (const Term quotient : subterms(problem.goal, is_quotient)) add_lemmas(quotient, at_goal);
  Instances found = at_goal;
  for (const Instance& instance : instances) {
    if (instance.lemma != Lemma::Hypothesis || instance.arguments.size() != problem.constants.size()) continue;
    for (const Instance& lemma : at_goal) {
      const Term quotient = substitute(lemma.subject, problem.constants, instance.arguments);
      const Terms arguments = substitute(lemma.arguments, problem.constants, instance.arguments);
      if (is_quotient(quotient)) found.push_back(polynomial_axiom("rational_root", quotient, arguments));
    }
  }
  return found;
}

}  // namespace gameproof::smt
