// Guesses values that are linear piece by piece.
#pragma once

#include "discovery/sample.hpp"

namespace gameproof::discovery {

/// `if A then a + b else if B then floor(a / 2) else 1`; null if no few pieces with simple regions cover the points.
ExprPtr guess_pieces(const Dataset& data, Budget& budget);

}  // namespace gameproof::discovery
