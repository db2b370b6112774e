// Reads the position that `solve` and `play` start from.
#pragma once

#include <optional>
#include <string_view>

#include "checker/player_board.hpp"
#include "cli/options.hpp"

namespace gameproof::cli {

/// The position on the command line, after the name of the player to move if the game has players. Throws UsageError.
checker::Board read_board(const language::Document& document, const Game& game, const Options& options);

/// The position on one line of --positions. Empty if it is blank or a comment. Throws UsageError or LimitReached.
std::optional<checker::Board> read_board_line(const language::Document& document, const Game& game,
                                              std::string_view line, const Options& options);

}  // namespace gameproof::cli
