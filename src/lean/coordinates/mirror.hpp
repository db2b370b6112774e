// The proof that a copy is the same game as its source. Coordinates/Mirror.lean draws the consequences.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "lean/coordinates/copy.hpp"

namespace gameproof::lean {

/// Its definition and theorems take the coordinates of the givens first.
struct Mirror {
  Copy copy;
  std::string relation;
  std::vector<std::string> related;  // For each stratum: `∀ coordinates, relation source copy`.
  std::string theorem;               // `Game.Mirror G H relation`.
  std::string same_gains;            // `Game.SameGains G H relation`, in a game with scores.
};

/// One that covers these lengths: an earlier one, if there is any.
const Mirror& mirror_of(Development& development, GameId source, const std::vector<Layout>& layouts);

/// The arguments that the mirror's theorems take at a position whose lists are written out, and the proof that it is
/// related to its coordinates.
std::vector<std::string> givens_at(Development& development, const Mirror& mirror, const Exprs& arguments);
std::string related_at(Development& development, const Mirror& mirror, const Exprs& arguments);

/// What carries `Ends` and `FiniteOptions` from a copy to its source: functions, with the givens in scope as slots.
struct WholeCopy {
  GameId game = 0;
  std::string ends;
  std::string finite_options;
};
/// Empty unless the game has lists, its `where` fixes their lengths, and it can be copied.
std::optional<WholeCopy> whole_copy(Development& development, GameId source);

}  // namespace gameproof::lean
