// Guesses a set that compares one coordinate with a function of the others, as when a lead decides the outcome.
#pragma once

#include "discovery/sample.hpp"

namespace gameproof::discovery {

/// `d >= f(n)` or `d < f(n)`, and for a signed coordinate also `d == f(n)`. Null if the sample is no such set, or the
/// work runs out.
ExprPtr guess_threshold(const Sample& sample, Budget& budget);

}  // namespace gameproof::discovery
