// Guesses a formula for a set of points.
#pragma once

#include <functional>

#include "discovery/sample.hpp"

namespace gameproof::discovery {

/// Formulas that hold at the points labelled 1 and at no other point of the dataset, the shortest first.
Exprs guess_set(const Dataset& data, Budget& budget);

/// `added or (pattern and kept)`, for linear `added` and `kept` that make it right at every point. Null if none do.
ExprPtr corrected(const ExprPtr& pattern, const Dataset& data, Budget& budget);

/// Runs one guesser as a step of the trace.
ExprPtr traced(const char* guesser, Budget& budget, const std::function<ExprPtr()>& guess);

/// Sorts by size and drops nulls and repeats.
void put_shortest_first(Exprs& guesses);
/// The first of the shortest; null if all are.
ExprPtr shortest(const Exprs& guesses);

}  // namespace gameproof::discovery
