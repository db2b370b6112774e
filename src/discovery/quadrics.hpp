// Guesses a set that is the zeros of a quadratic polynomial, or one side of them.
#pragma once

#include "discovery/sample.hpp"

namespace gameproof::discovery {

/// Both allow linear corrections, and give null if the set is not of their kind.
/// `(a - b) ^ 2 == a + b`.
ExprPtr guess_quadric(const Dataset& data, Budget& budget);
/// `b ^ 2 <= 2 * a ^ 2 + a`; `b <= floor(phi * a)` where that says the same.
ExprPtr guess_side_of_quadric(const Dataset& data, Budget& budget);

}  // namespace gameproof::discovery
