// Guesses a term for Grundy values.
#pragma once

#include "discovery/sample.hpp"

namespace gameproof::discovery {

/// Terms that give every point of the dataset its label, the shortest first.
Exprs guess_values(const Dataset& data, Budget& budget);

}  // namespace gameproof::discovery
