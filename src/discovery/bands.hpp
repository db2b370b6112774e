// Guesses a set that comes in ever wider or sparser runs along one coordinate.
#pragma once

#include "discovery/sample.hpp"

namespace gameproof::discovery {

/// Where the ends of the j-th run are quadratic in j and the other coordinates: `n <= j * (j + t + 1)`, with a term for
/// the last run j that starts at n or before. It allows linear corrections. Null if the set is not of this kind.
ExprPtr guess_bands(const Dataset& data, Budget& budget);

}  // namespace gameproof::discovery
