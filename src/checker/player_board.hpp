// What lies on the table: one position, or any number of heaps side by side.
#pragma once

#include <cstddef>
#include <string_view>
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
/// Whether its numbers are small enough for a long search, once a short one has failed.
bool is_near(const Board& board);

/// From a value for each coordinate, or a list for the heaps of a one-heap game. Throws UsageError if they do not fit.
/// The player to move is not among the values, and counts only in a game with players.
Board board_of(const Game& game, const Values& values, std::size_t mover = 0);

// These require a game without open givens.

/// The coordinates that a user types and sees: all but `mover`.
std::vector<Variable> shown_coordinates(const Game& game);
/// The board in those coordinates.
Board without_mover(const Game& game, Board board);
/// A position from its values in those coordinates.
Values with_mover(const Game& game, Values shown, std::size_t mover);
/// The player to move, 0 or 1; always 0 in a game without players.
std::size_t mover_of(const Game& game, const Board& board);
/// The player of that name. Throws UsageError. Requires players.
std::size_t find_player(const Game& game, std::string_view name);

/// The game as the user wrote it, in the module that holds it. For a misère copy, its original.
struct WrittenGame {
  const Module& module;
  GameId id;
  const Game& game;
};
WrittenGame declared_game(const Module& module, GameId game);

}  // namespace gameproof::checker
