// Winning moves that follow from proved solutions, where search cannot list the options.
#pragma once

#include <optional>
#include <vector>

#include "checker/engines.hpp"
#include "checker/player_board.hpp"

namespace gameproof::checker {

/// A guess that the rules allow, and that leads to a board which a proved formula, or else a short search, shows to
/// lose. Empty if none was found.
std::optional<Play> move_by_formula(Engines& engines, GameId game, const Board& board, Budget& budget);

/// The Grundy value of each heap, if the facts give them all. Requires normal play.
std::optional<Values> values_of_heaps(Engines& engines, GameId game, const Board& board, Budget& budget);

/// At most `most` winning moves among heaps that have these Grundy values; perhaps none, though there are some.
std::vector<Play> moves_by_values(Engines& engines, GameId game, const Board& board, const Values& values,
                                  std::size_t most, Budget& budget);

}  // namespace gameproof::checker
