// Lets the table of a game with lists of fixed length be a box of integers.
#pragma once

#include <optional>

#include "evaluator/evaluator.hpp"

namespace gameproof::cli {

/// Adds a well-formed game with a coordinate for each member, whose positions in 0..to are those of `game` up to that
/// size. Empty if there is none.
std::optional<GameId> game_in_coordinates(Module& module, evaluator::Evaluator& evaluator, GameId game,
                                          const Integer& to, Budget& budget);

}  // namespace gameproof::cli
