// Guesses from a table with negative coordinates, which the other guessers do not read.
#pragma once

#include "discovery/sample.hpp"

namespace gameproof::discovery {

/// As guess_expressions(). Requires Sample::has_negatives().
Exprs guess_with_signs(const Sample& sample, Budget& budget);

}  // namespace gameproof::discovery
