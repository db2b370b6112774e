// Formulas about a move from any position, so that they can look several moves ahead.
#pragma once

#include <string>
#include <vector>

#include "lean/development/development.hpp"
#include "lean/syntax/formulas.hpp"

namespace gameproof::lean {

/// some_move() at these values of the game's variables, which stand among `scope` variables.
ExprPtr some_move_from(const Module& module, GameId game, const Exprs& source, std::size_t scope,
                       const TargetCondition& condition);

/// The game's variables: the givens as slots, and the coordinates of a position that has this name.
std::vector<std::string> variables_at(const Game& game, const std::string& position);
/// A proof of `∀ Q p, (∃ q, G.move p q ∧ Q q) ↔ ...`, whose right side is some_move_from(). The givens are in scope.
std::string opened_moves(Development& development, GameId game);

}  // namespace gameproof::lean
