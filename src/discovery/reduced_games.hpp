// The game that is played on a deciding term. That it has the values of the whole game is a guess, to be proved.
#pragma once

#include "core/module.hpp"
#include "discovery/deciding_terms.hpp"

namespace gameproof::discovery {

/// The rules along the term's section, with each target mapped to its shorter position.
/// Requires a game without lists that splits no heaps.
Game reduced_game(const Game& game, const DecidingTerm& deciding);

/// The shorter position, over the game's `variables`.
Exprs reduced_position(const DecidingTerm& deciding, const Exprs& variables);

/// Folds the constants that a section leaves: `floor((t + 1 - 1) / (1 * k))` becomes `floor(t / k)`.
/// It takes all variables for natural numbers, so the result is a guess too.
ExprPtr simplified(const ExprPtr& expr);

}  // namespace gameproof::discovery
