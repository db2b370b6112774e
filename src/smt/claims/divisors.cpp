#include "smt/claims/divisors.hpp"

#include <algorithm>

#include "smt/instantiation/hints.hpp"
#include "smt/instantiation/periods.hpp"
#include "smt/terms/factoring.hpp"
#include "smt/theory/grundy_values.hpp"

namespace gameproof::smt {
namespace {

// Shares of the work, in percent.
constexpr Work little = 20;
constexpr Work half = 50;
constexpr Work most = 66;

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

enum class Need : std::uint8_t { None, Incidental, Central };

Need need_of(Theory& theory, const Statement& statement) {
  if (statement.constants.empty()) return Need::None;
  const Terms givens = first_few(statement.constants, statement.claim.givens.size());
  const Terms parts = parts_of(theory, statement.is_false);
  const auto has = [&](const std::function<bool(Term)>& test) {
    return std::ranges::any_of(parts, [&](Term part) { return has_subterm(part, test); });
  };
  const auto has_call = [&](Symbol symbol) { return has([&](Term term) { return is_call(term, symbol); }); };
  if (has([&](Term term) { return is_central(term, givens); })) return Need::Central;
  const bool has_logarithm = has_call(Symbol::DigitCount) && has_call(Symbol::Power);
  return has_logarithm || has(is_incidental) ? Need::Incidental : Need::None;
}

std::vector<Universal> lean_facts(const Statement& statement) {
  return filtered(statement.facts, [&](const Universal& fact) {
    return has_subterm(fact.statement, is_user_call) || is_named(&statement.hints, fact);
  });
}

}  // namespace

std::vector<DivisibilityAttempt> plan_divisibility(Theory& theory, const Statement& statement) {
  using enum Turn;
  const Need need = need_of(theory, statement);
  if (need == Need::None) return {};
  const Term goal = statement.is_false;
  const bool is_early = need == Need::Central;
  const Turn turn = is_early ? BeforeInductions : AfterInductions;
  const bool has_arithmetic_facts = lean_facts(statement).size() < statement.facts.size();
  std::vector<DivisibilityAttempt> plan;

  if (!has_subterm(goal, is_user_call)) {
    const bool has_rivals = has_arithmetic_facts || !is_early;
    plan.push_back({is_early ? First : BeforeInductions, false, has_rivals ? little : most, true});
    if (has_arithmetic_facts) plan.push_back({turn, false, half});
    plan.push_back({AfterInductions, true, most});
    return plan;
  }
  const auto is_counted = [&](Term term) { return is_call(term, Symbol::Grundy) && needs_upper_bound(goal, term); };
  if (has_subterm(goal, is_counted)) {
    plan.push_back({BeforeInductions, false, half, true});
  } else if (!statement.facts.empty() || !has_subterm(goal, is_game_call)) {
    plan.push_back({turn, false, has_arithmetic_facts ? little : most});
  }
  if (has_arithmetic_facts) plan.push_back({turn, true, half, true});
  plan.push_back({turn, true, most});
  return plan;
}

Problem by_divisibility(const Statement& statement, const Induction& by, bool is_lean) {
  const std::vector<Universal> facts = is_lean ? lean_facts(statement) : statement.facts;
  const char* note = facts.size() < statement.facts.size() ? " without the lemmas of arithmetic" : "";
  Problem problem = {by.name + ", by divisibility" + note, statement.constants, statement.is_false, facts};
  if (!by.measure.empty()) problem.universals.push_back(by.hypothesis);
  problem.by_divisibility = true;
  return problem;
}

}  // namespace gameproof::smt
