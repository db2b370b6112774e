// A game whose moves lie outside the logic, between two games whose moves lie inside it.
//
// The lower game has the moves that are surely legal, and the upper game also those that may be. Values that obey the
// equation of both obey that of the game between them: what the lower game reaches it reaches too, and what the upper
// game cannot reach it cannot either. Only the game itself must end.
#pragma once

#include <vector>

#include "automata/games/equations.hpp"

namespace gameproof::automata {

struct Bracket {
  /// Requires rules.has_moves_outside_logic(). `precision` is that of Unknowns.
  Bracket(Rules& rules, int precision);

  Rules upper;
  Rules lower;  // Its steps are those of `upper`, in the same order.

  /// Those that differ between the two games.
  std::vector<std::size_t> inexact_moves();
};

struct BracketFaults {
  Dfa anywhere;              // If this is empty, the values obey the game's equation. If not, nothing follows.
  bool is_hopeless = false;  // No closer bracket would do better.
};

/// With the requirements of those for one game.
BracketFaults outcome_faults(Bracket& bracket, const Outcomes& outcomes);
BracketFaults grundy_faults(Bracket& bracket, const GrundyValues& values);

}  // namespace gameproof::automata
