// Guesses that take the same measure of each heap, such as its trailing zeros, and compare or combine the results.
#pragma once

#include "discovery/sample.hpp"

namespace gameproof::discovery {

/// Both give null if the data are not of their kind.
/// `ctz(a) == ctz(b + 1)`, `ctz(a) < ctz(b)`, equal trailing zeros in all heaps, or equal odd parts; with corrections.
ExprPtr guess_equal_measures(const Dataset& data, Budget& budget);
/// `min(ctz(a), ctz(b))`, `max(a % 3, b % 3)`, `min(a, b) xor c` or `ctz(bit_or(a, b) + 1)`; with exceptions.
ExprPtr guess_joint_measure(const Dataset& data, Budget& budget);

}  // namespace gameproof::discovery
