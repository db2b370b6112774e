// Finds a best move among more options than can be listed, by guessing its parameters and checking each guess.
#pragma once

#include <functional>
#include <optional>

#include "checker/engines.hpp"
#include "checker/player_board.hpp"
#include "checker/player_recipes.hpp"

namespace gameproof::checker {

/// What makes a move the right one. Both are asked only about legal moves.
struct Goal {
  std::function<bool(const Play&)> is_reached;
  /// A number whose sign changes near the goal, if there is one. It only steers the guesses.
  std::function<std::optional<Integer>(const Play&)> gap;
};

/// A legal move that reaches the goal. Empty if no guess did within the stage's work, which shows nothing.
std::optional<Play> guess_move(Engines& engines, GameId game, const Board& board, const Clues& clues, const Goal& goal,
                               Budget& budget);

}  // namespace gameproof::checker
