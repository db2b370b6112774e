// How a guess is stated as a claim, and what becomes of that claim.
#pragma once

#include <optional>
#include <string>

#include "checker/claim_check.hpp"
#include "discovery/answers.hpp"
#include "discovery/lists/examples.hpp"

namespace gameproof::checker {

/// The value of any position of the game.
discovery::Question position_question(const Module& module, GameId game, ValueKind kind);
/// The value of an integer term over its variables; a position_question() if the term is just such a query.
discovery::Question term_question(const Module& module, GameId game, const ExprPtr& term);
/// The value of any list of its heaps, side by side. Requires is_one_heap_game().
discovery::Question heaps_question(const Module& module, GameId game, ValueKind kind);

/// This query about the position that the question's variables make up.
ExprPtr ask_at_position(Op query, const discovery::Question& question);
/// `mover == 0` becomes `mover == left`. Null stays null.
ExprPtr with_players_named(const Module& module, GameId game, const ExprPtr& guess);

/// Appends the theorem that this is the answer to the question.
ClaimId state(Module& module, const discovery::Question& question, const discovery::Answer& answer);
/// Whether the facts show that `formula` holds at the draws, and at no other position.
bool are_the_draws(Engines& engines, const discovery::Question& question, const ExprPtr& formula, Budget& budget);

/// `stem`, with a number if a def, const or given has that name.
std::string unused_definition_name(const Module& module, const std::string& stem);
std::string name_in_trace(Engines& engines, const Expr& guess);
bool is_long_guess(const discovery::Answer& guess);

/// Cross-checks a proved guess with the `closing` budget, and makes it a fact.
CheckedClaim accept_guess(Engines& engines, ClaimCheck& check, Budget& closing, Budget& budget);
/// Gives an unproved guess its range, which is the evaluator's own, so that nothing rests on the guessers' arithmetic.
/// Empty if it fails there. It becomes a conjecture, unless the range is all there is.
std::optional<CheckedClaim> keep_as_conjecture(Engines& engines, ClaimCheck& check, Budget& closing, Budget& budget);

}  // namespace gameproof::checker
