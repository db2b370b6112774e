// Reads the move that a player types, and holds it to the rules.
#pragma once

#include <string_view>

#include "checker/player.hpp"

namespace gameproof::cli {

/// The board after `entry`: a target ("3", "2, 5", "4 & 1"), or a move's name and parameters ("take 3").
/// "7 -> " before either chooses among several heaps. Throws UsageError with what is wrong, or LimitReached.
checker::Board apply_entry(std::string_view entry, const checker::Board& board, const Module& module, GameId game,
                           evaluator::Evaluator& evaluator, Budget& budget);

}  // namespace gameproof::cli
