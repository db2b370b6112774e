// Guesses a term for a sequence: the values along a single coordinate.
#pragma once

#include "discovery/sample.hpp"

namespace gameproof::discovery {

/// Both require one axis, and give null if the data are not of their kind.
/// From some place on, each class of remainders is linear: f(n + p) == f(n) + s. A finite sequence is written out.
ExprPtr guess_arithmetic_periodic(const Dataset& data, Budget& budget);
/// From some place on, a polynomial of degree 2.
ExprPtr guess_quadratic(const Dataset& data, Budget& budget);

}  // namespace gameproof::discovery
