// What lies on the table: one position, or any number of heaps side by side.
#pragma once

#include <cstddef>
#include <vector>

#include "core/finding.hpp"

namespace gameproof::checker {

using Board = std::vector<Values>;

/// A move in one of the board's heaps; `heap` is 0 if it has one position.
struct Play {
  std::size_t heap = 0;
  Option option;
};

Board after(Board board, const Play& play);
/// How many numbers it holds, those in lists too.
std::size_t length_of(const Board& board);

/// From a value for each coordinate, or a list for the heaps of a one-heap game. Throws UsageError if they do not fit.
Board board_of(const Game& game, const Values& values);

}  // namespace gameproof::checker
