// Positions in messages and reports. The player to move is told by name, never as a coordinate.
#pragma once

#include <span>
#include <string>

#include "core/module.hpp"

namespace gameproof::evaluator {

/// "3", "(1, 2)" or "[1, 2]": without the game's givens and the player to move, and with long lists abridged.
std::string describe_coordinates(const Game& game, std::span<const Integer> position);
/// The same, or with players "alice to move at 3".
std::string describe_position(const Game& game, std::span<const Integer> position);
/// Requires players.
const std::string& mover_name(const Game& game, std::span<const Integer> position);
/// "n = 5, k = 2", or with players "n = 5, k = 2 with alice to move". `variables` begin with the game's.
std::string describe_values(const Game& game, std::vector<Variable> variables, Values values);

}  // namespace gameproof::evaluator
