// Values, positions and moves for a terminal, where a long list is abridged.
#pragma once

#include <string>

#include "checker/player_board.hpp"
#include "language/reader.hpp"

namespace gameproof::report {

/// "5", "[3, 4, 5]" or "[0 (50 times), 1]".
std::string value_text(const Integer& value);
/// "a=1 s=[1, 3]".
std::string settings_text(const language::Settings& settings);

/// "3", "(1, 2)", "[1, 2]" or "4 & 1"; "[]" for no heap.
std::string board_text(const checker::Board& board);
/// The same in a game that may have players, without the one to move.
std::string board_text(const Game& game, const checker::Board& board);
/// The same, or with players "alice to move at 3".
std::string position_text(const Game& game, const checker::Board& board);
/// Whether board_text() leaves something out.
bool is_abbreviated(const checker::Board& board);
/// What becomes of the board: "1 & 4 & 5", or of a long one, "3 -> 1 at index 70".
std::string change_text(const Game& game, const checker::Board& board, const checker::Play& play);
/// "take". In a game with players or scores it has its parameters, unless one is a list: "take(5)".
std::string move_name(const Game& game, const Option& option);
/// The same, or with its gain "take(5), scores 5".
std::string move_label(const Game& game, const Option& option, bool shows_gain);

/// The rule that one of a game's endings was written as: "bob wins when n == 1".
std::string ending_text(const Module& module, GameId game, std::size_t ending);
/// A sentence that says why a game with `scores` is played without them.
std::string unscored_note(const Game& game);

}  // namespace gameproof::report
