// Guesses a set that compares the digits of two coordinates.
#pragma once

#include "discovery/sample.hpp"

namespace gameproof::discovery {

/// `f(a) >= g(b) + c` or its opposite, where f and g count or add digits, or one of them is the coordinate itself.
/// Null unless it is right at every point.
ExprPtr guess_comparison(const Dataset& data, Budget& budget);

}  // namespace gameproof::discovery
