// Several heaps in misère play, as one game with a coordinate for each.
#pragma once

#include "core/module.hpp"

namespace gameproof::lists::fixed {

/// Requires a one-heap game without lists that splits no heap. Declines too many heaps.
Game misere_sum(const Game& single, std::size_t heaps);

}  // namespace gameproof::lists::fixed
