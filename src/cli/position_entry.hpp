// Reads the position that `solve` and `play` start from.
#pragma once

#include "checker/player_board.hpp"
#include "cli/options.hpp"

namespace gameproof::cli {

/// The position on the command line, after the name of the player to move if the game has players. Throws UsageError.
checker::Board read_board(const language::Document& document, const Game& game, const Options& options);

}  // namespace gameproof::cli
