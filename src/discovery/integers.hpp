// Guesses a term for values that may be any integers: lengths of play, scores, and the user's own terms.
#pragma once

#include "discovery/sample.hpp"

namespace gameproof::discovery {

/// Terms that give every point of the dataset its label, the shortest first.
Exprs guess_integers(const Dataset& data, Budget& budget);

}  // namespace gameproof::discovery
