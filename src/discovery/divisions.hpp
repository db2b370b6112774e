// Views of a game with givens, in which coordinates are divided by a linear term in the givens: `n % (k + 1)`.
#pragma once

#include <vector>

#include "discovery/sample.hpp"

namespace gameproof::discovery {

/// Remainders, quotients, and quotients of remainders that lose nothing of the labels, the simplest first. Then views
/// with the parity of a quotient as one more axis. The first `givens` axes are the givens, and stay as they are.
std::vector<View> divided_views(const Dataset& data, std::size_t givens, Budget& budget);

}  // namespace gameproof::discovery
