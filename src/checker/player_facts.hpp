// Best moves that follow from proved solutions, where search cannot list the options.
#pragma once

#include <optional>
#include <vector>

#include "checker/engines.hpp"
#include "checker/player_board.hpp"

namespace gameproof::checker {

/// What a board has, and so what its best moves keep: an outcome, a remoteness with it, or a score.
struct Aim {
  std::optional<Outcome> outcome = Outcome::Win;
  ValueKind kind = ValueKind::Outcome;
  Integer optimum;  // Of that kind, unless it is the outcome.
};

/// A guess that the rules allow, and that a proved formula, or else a short search, shows to meet the aim. Empty if
/// none was found.
std::optional<Play> move_by_formula(Engines& engines, GameId game, const Board& board, const Aim& aim, Budget& budget);

/// At most `most` moves that meet the aim: among the first options, by the automata, or else a guess.
MoveList moves_by_facts(Engines& engines, GameId game, const Values& position, const Aim& aim, std::size_t most,
                        Budget& budget);

/// The Grundy value of each heap, if the facts give them all. Requires normal play.
std::optional<Values> values_of_heaps(Engines& engines, GameId game, const Board& board, Budget& budget);

/// At most `most` winning moves among heaps that have these Grundy values; perhaps none, though there are some.
std::vector<Play> moves_by_values(Engines& engines, GameId game, const Board& board, const Values& values,
                                  std::size_t most, Budget& budget);

}  // namespace gameproof::checker
