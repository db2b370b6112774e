#include "smt/claims/divisors.hpp"

#include <algorithm>

#include "smt/instantiation/periods.hpp"
#include "smt/terms/factoring.hpp"
#include "smt/theory/grundy_values.hpp"

namespace gameproof::smt {
namespace {

bool is_multiplied(Term term) { return term->kind == Kind::Product || is_call(term, Symbol::Power); }

/// A gcd, a prime, the residue of a polynomial, or a term that divides. A term in the givens is a period instead.
bool is_central(Term term, const Terms& givens) {
  if (is_call(term, Symbol::Gcd) || is_call(term, Symbol::Lcm) || is_call(term, Symbol::IsPrime)) return true;
  if (term->kind == Kind::Modulo) return is_ground(term) && has_product(term[0]);
  return term->kind == Kind::Zero && is_call(term[0], Symbol::Remainder) && !is_division_by(term[0], givens);
}

/// The remainders or digits of a product or power, for which the recurrences often suffice.
bool is_incidental(Term term) {
  const bool reads_factors = term->kind == Kind::Modulo || is_call(term, Symbol::Remainder) ||
                             is_call(term, Symbol::Ctz) || is_call(term, Symbol::IsPower) ||
                             is_call(term, Symbol::DigitSum);
  return reads_factors && has_subterm(term, is_multiplied);
}

/// The goal, and what its calls unfold to.
Terms parts_of(Theory& theory, Term goal) {
  Terms parts = {goal};
  std::vector<Declaration> seen;
  for (const Term call : subterms(goal, is_user_call)) {
    if (is_among(declaration_of(call->function), seen)) continue;
    seen.push_back(declaration_of(call->function));
    if (is_game_call(call)) {
      // The call may mention a move's parameters, which the steps would capture.
      if (!is_ground(call)) continue;
      for (const Step& step : theory.steps(call)) parts.push_back(step.is_legal);
    } else if (const std::optional<Term> body = theory.body(call)) {
      parts.push_back(*body);
    }
  }
  return parts;
}

}  // namespace

DivisibilityPlan plan_divisibility(Theory& theory, const Statement& statement) {
  if (statement.constants.empty()) return {};
  const Term goal = statement.is_false;
  const Terms givens = first_few(statement.constants, statement.claim.givens.size());
  const Terms parts = parts_of(theory, goal);
  const auto has = [&](const std::function<bool(Term)>& test) {
    return std::ranges::any_of(parts, [&](Term part) { return has_subterm(part, test); });
  };
  const auto has_call = [&](Symbol symbol) { return has([&](Term term) { return is_call(term, symbol); }); };
  const bool is_about_divisors = has([&](Term term) { return is_central(term, givens); });
  const bool has_logarithm = has_call(Symbol::DigitCount) && has_call(Symbol::Power);
  if (!is_about_divisors && !has_logarithm && !has(is_incidental)) return {};
  if (!has_subterm(goal, is_user_call)) {
    return {is_about_divisors ? Turn::First : Turn::BeforeInductions, Turn::AfterInductions, !is_about_divisors};
  }
  const Turn turn = is_about_divisors ? Turn::BeforeInductions : Turn::AfterInductions;
  const auto is_counted = [&](Term term) { return is_call(term, Symbol::Grundy) && needs_upper_bound(goal, term); };
  if (has_subterm(goal, is_counted)) return {Turn::BeforeInductions, turn};
  const bool needs_rules = statement.facts.empty() && has_subterm(goal, is_game_call);
  return {needs_rules ? Turn::Never : turn, turn};
}

Problem by_divisibility(const Statement& statement, const Induction& by) {
  Problem problem = {by.name + ", by divisibility", statement.constants, statement.is_false, statement.facts};
  if (!by.measure.empty()) problem.universals.push_back(by.hypothesis);
  problem.by_divisibility = true;
  return problem;
}

}  // namespace gameproof::smt
