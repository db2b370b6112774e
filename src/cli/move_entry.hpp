// Reads the move that a player types, and holds it to the rules.
#pragma once

#include <string_view>

#include "checker/options.hpp"
#include "checker/player_board.hpp"
#include "evaluator/evaluator.hpp"
#include "language/reader.hpp"

namespace gameproof::cli {

/// The game that is being played.
struct Rules {
  const language::Document& document;
  GameId game;
  evaluator::Evaluator& evaluator;
  const checker::CheckOptions& options;
  bool keeps_score = false;
};

struct EnteredMove {
  checker::Board board;  // After it.
  Integer gain;          // Worked out only if the rules keep score.
};

/// The move in `entry`: a target ("3", "2, 5", "4 & 1", "[1, 2]"), or a move's name and parameters ("take 3").
/// "7 -> " before either chooses among several heaps, and " at index 2" after it among equal ones. In a list, "7 -> 4"
/// changes one member. A target lacks the player to move, and gains the most that any move to it does.
/// Throws UsageError with what is wrong, or LimitReached.
EnteredMove apply_entry(std::string_view entry, const checker::Board& board, const Rules& rules);

}  // namespace gameproof::cli
