#include "smt/instantiation/divisor_witnesses.hpp"

#include <algorithm>

namespace gameproof::smt {
namespace {

constexpr std::size_t most_numbers = 2;

/// Whether the term is made of the problem's own constants. The divisors of a witness's witness would never run out.
bool is_original(Term term, const Problem& problem) {
  const auto is_derived = [&](Term part) {
    if (is_constant(part)) return !is_among(part, problem.constants);
    return is_call(part, Symbol::LeastFactor) || is_call(part, Symbol::OddPart) || is_call(part, Symbol::Quotient);
  };
  return is_ground(term) && !is_number(term) && !has_subterm(term, is_derived);
}

/// The numbers that the variable is to divide, or to share a factor with.
Terms dividends_of(Term body, Term variable) {
  Terms found;
  for (const Term call : subterms(body, is_builtin_call)) {
    const bool is_gcd = is_call(call, Symbol::Gcd);
    if ((is_gcd || is_call(call, Symbol::Remainder)) && call[1] == variable) add_once(found, call[0]);
    if (is_gcd && call[0] == variable) add_once(found, call[1]);
  }
  return found;
}

Terms with_cofactor(Term n, Term divisor) { return {divisor, builtin(Symbol::Quotient, {n, divisor})}; }

/// Where the claim counts trailing zeros, an exponent is likely that count, or the Grundy value that is to be reached.
Terms likely_powers(Term zeros, Term body) {
  Terms exponents;
  for (const Term call : subterms(body, is_game_call)) {
    if (!is_ground(call)) exponents = concatenated(exponents, filtered(wanted_values(body, call), is_ground));
  }
  if (exponents.empty()) exponents.push_back(zeros);
  Terms powers;
  for (const Term exponent : exponents) {
    for (const int less : {0, 1}) powers.push_back(builtin(Symbol::Power, {zeros[1], exponent - less}));
  }
  return powers;
}

Terms candidates(Term n, Term body, Term goal) {
  const auto calls = [&](Symbol symbol) {
    const auto is_wanted = [&](Term term) { return is_call(term, symbol) && is_ground(term); };
    return first_few(subterms(goal, is_wanted), most_numbers);
  };
  std::vector<Terms> groups = {{n->store->number(1), n}};
  for (const Term zeros : calls(Symbol::Ctz)) groups.push_back(likely_powers(zeros, body));
  const Terms odd_parts = with_cofactor(n, builtin(Symbol::OddPart, {n}));
  if (!calls(Symbol::DigitSum).empty() || !calls(Symbol::IsPower).empty()) groups.push_back(odd_parts);
  // A number that the claim tests for being prime is likely a factor of this one, as floor(n / 2) is.
  Terms factored = mapped(calls(Symbol::IsPrime), [](Term test) { return test[0]; });
  add_once(factored, n);
  for (const Term number : factored) groups.push_back(with_cofactor(number, builtin(Symbol::LeastFactor, {number})));
  groups.push_back(factored);
  groups.push_back(odd_parts);
  groups.push_back(with_cofactor(n, n->store->number(2)));
  return flattened(groups);
}

}  // namespace

Terms divisor_witnesses(Term quantifier, const Problem& problem) {
  if (quantifier->bound.size() != 1) return {};
  const auto is_own = [&](Term n) { return is_original(n, problem); };
  Terms found;
  for (const Term n : first_few(filtered(dividends_of(quantifier[0], quantifier->bound[0]), is_own), most_numbers)) {
    for (const Term candidate : candidates(n, quantifier[0], problem.goal)) add_once(found, candidate);
  }
  return found;
}

Terms power_witnesses(Term quantifier, const Problem& problem) {
  if (!asks_for_divisor(quantifier)) return {};
  const Terms dividends = dividends_of(quantifier[0], quantifier->bound[0]);
  const auto is_own_count = [&](Term term) { return is_call(term, Symbol::Ctz) && is_among(term[0], dividends); };
  const Terms counts = first_few(filtered(subterms(problem.goal, is_own_count), is_ground), most_numbers);
  return flattened(mapped(counts, [&](Term zeros) { return likely_powers(zeros, quantifier[0]); }));
}

bool asks_for_divisor(Term quantifier) {
  const auto is_exact_division = [&](Term term) {
    return term->kind == Kind::Zero && is_call(term[0], Symbol::Remainder) && !is_ground(term[0][1]);
  };
  const Hook as_inexact = [&](Term term) {
    return is_exact_division(term) ? std::optional(term->store->truth(false)) : std::nullopt;
  };
  return quantifier->bound.size() == 1 && is_false(rewrite(quantifier[0], as_inexact));
}

Terms wanted_values(Term body, Term call) {
  Terms found;
  for (const Term equation : conjuncts(body)) {
    if (equation->kind != Kind::Zero) continue;
    for (const auto& [atom, factor] : linear(equation[0]).parts) {
      if (atom == call && abs(factor) == 1) found.push_back(atom - equation[0] * factor);
    }
  }
  return found;
}

}  // namespace gameproof::smt
