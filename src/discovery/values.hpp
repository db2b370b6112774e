// Guesses a term for Grundy values.
#pragma once

#include "discovery/sample.hpp"

namespace gameproof::discovery {

/// Terms that give every point of the cloud its label, the shortest first.
Exprs guess_values(const Cloud& cloud, Budget& budget);

}  // namespace gameproof::discovery
