// Lists of heaps that are built from a few pieces, as choices among lists that are written out.
#pragma once

#include <optional>

#include "core/module.hpp"

namespace gameproof::periods {

/// The same game, if it is well-formed, with `if c then [i, j] else [i]` for `[i] ++ (if c then [j] else [])`, and so
/// on. Empty if a move may leave any number of heaps, or has too many cases. Requires a game without open givens.
std::optional<Game> with_written_targets(Game game);

}  // namespace gameproof::periods
