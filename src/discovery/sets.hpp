// Guesses a formula for a set of points.
#pragma once

#include "discovery/sample.hpp"

namespace gameproof::discovery {

/// Formulas that hold at the points labelled 1 and at no other point of the dataset, the shortest first.
Exprs guess_set(const Dataset& data, Budget& budget);

/// Sorts by size and drops nulls and repeats.
void put_shortest_first(Exprs& guesses);

}  // namespace gameproof::discovery
