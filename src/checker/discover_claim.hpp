// How a guess is stated as a claim, and what becomes of that claim.
#pragma once

#include <optional>
#include <string>

#include "checker/claim_check.hpp"
#include "discovery/lists/examples.hpp"

namespace gameproof::checker {

/// The value of any position of the game.
discovery::Question position_question(const Module& module, GameId game, ValueKind kind);
/// The value of any list of its heaps, side by side. Requires is_one_heap_game().
discovery::Question heaps_question(const Module& module, GameId game, ValueKind kind);

/// Appends the theorem that `guess` answers the question.
ClaimId state(Module& module, const discovery::Question& question, const ExprPtr& guess);

/// `stem`, with a number if a def, const or given has that name.
std::string unused_definition_name(const Module& module, const std::string& stem);
std::string name_in_trace(Engines& engines, const Expr& guess);
bool is_long_guess(const Expr& guess);

/// Cross-checks a proved guess with the `closing` budget, and makes it a fact.
CheckedClaim accept_guess(Engines& engines, ClaimCheck& check, Budget& closing, Budget& budget);
/// Gives an unproved guess its range, which is the evaluator's own, so that nothing rests on the guessers' arithmetic.
/// Empty if it fails there. It becomes a conjecture, unless the range is all there is.
std::optional<CheckedClaim> keep_as_conjecture(Engines& engines, ClaimCheck& check, Budget& closing, Budget& budget);

}  // namespace gameproof::checker
