// Heaps side by side as a game on lists, which can then be copied like any other. Misère play needs that.
#pragma once

#include <string>

#include "lean/development/development.hpp"

namespace gameproof::lean {

struct RowOfHeaps {
  GameId game = 0;
  std::string mirror;  // `∀ givens, Game.Mirror G.sum S Eq`.
};

/// Requires a game whose heaps can stand side by side.
const RowOfHeaps& row_of_heaps(Development& development, GameId single);

}  // namespace gameproof::lean
