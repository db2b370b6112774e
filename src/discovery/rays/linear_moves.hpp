// The moves of a game of two coordinates, as linear constraints between a position and its option.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "core/budget.hpp"
#include "core/module.hpp"

namespace gameproof::discovery {

/// A position of two coordinates, or their factors in a linear term.
struct Pair {
  std::int64_t a = 0;
  std::int64_t b = 0;

  friend auto operator<=>(const Pair&, const Pair&) = default;
};

inline std::int64_t dot(Pair factors, Pair position) { return factors.a * position.a + factors.b * position.b; }

/// Speaks of the term dot(source, position) + dot(target, option) + constant.
struct MoveConstraint {
  Pair source;
  Pair target;
  std::int64_t constant = 0;
  std::int64_t modulus = 0;  // It divides the term; or, if it is 0, the term is not negative.
};

/// A move leads from a position to an option if the two meet all of these.
using LinearMove = std::vector<MoveConstraint>;

/// Empty unless the rules are linear, apart from small remainders. Endings are left out. Requires two integer
/// coordinates.
std::optional<std::vector<LinearMove>> linear_moves(const Module& module, const Game& game, Budget& budget);
/// Likewise, the cases of the game's `where`. They speak of the source alone.
std::optional<std::vector<LinearMove>> linear_positions(const Module& module, const Game& game, Budget& budget);

}  // namespace gameproof::discovery
