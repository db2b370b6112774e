// That each move of a game with lists is a move of its copy, and the other way round.
#pragma once

#include <string>

#include "lean/coordinates/mirror.hpp"

namespace gameproof::lean {

/// A proof of both for one stratum, whose coordinates are in scope as slots. With `has_gain` it speaks of the moves
/// that score `gain`. Requires a mirror that has its relation.
std::string mirrored_moves(Development& development, const Mirror& mirror, std::size_t stratum, bool has_gain);

}  // namespace gameproof::lean
