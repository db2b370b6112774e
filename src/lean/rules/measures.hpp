// Lexicographic measures: the ones to try, and the order that each gives, as a formula and in Lean.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "lean/development/development.hpp"

namespace gameproof::lean {

/// The checker's, or else one that the engines find now.
const Proof& well_formedness_proof(Development& development, Declaration declaration);
/// Over the variables of a game or recursive def: its `decreases`, the one that Z3 found, or else some guesses.
std::vector<Exprs> measures_of(Development& development, Declaration declaration);

/// That the measure is less at `values` than at the declaration's own variables. Some term falls from a value that is
/// not negative, and none before it rises.
ExprPtr is_lower(const Exprs& measure, const Exprs& values, std::size_t scope);
/// A proof of `Terminates R`, where R unfolds to is_lower(). It relates tuples of the variables from slot `first` on,
/// and those before them are in scope as `x0`, `x1`, ...
std::string order_proof(Development& development, const Exprs& measure, const std::vector<Variable>& variables,
                        std::size_t first);

/// The claim that a formula holds at all integers and lists of integers.
Claim closed_claim(std::string name, const std::vector<Variable>& variables, ExprPtr where, ExprPtr body);

/// What `prove` gives for the first guess at which it does not throw NoProof. Requires a guess.
template <typename Guess>
std::string first_proved(const std::vector<Guess>& guesses, const std::function<std::string(const Guess&)>& prove) {
  for (std::size_t i = 0; i + 1 < guesses.size(); ++i) {
    try {
      return prove(guesses[i]);
    } catch (const NoProof&) {
      continue;  // The last one gives the reason.
    }
  }
  return prove(guesses.back());
}

}  // namespace gameproof::lean
