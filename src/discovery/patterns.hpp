// The stock of single patterns that a guess may be built around, and the choice among them.
#pragma once

#include "discovery/sample.hpp"

namespace gameproof::discovery {

/// Each of these is defined at every point of the dataset that it was made for.
/// Equations and congruences, linear or in xor, that hold at some of the points labelled 1.
Exprs arithmetic_patterns(const Dataset& data, Budget& budget);
/// Trailing zeros, powers and digit sums, Zeckendorf's least term, and pairs in the golden ratio.
Exprs digit_patterns(const Dataset& data, Budget& budget);

/// The xor of the heaps: as they are, shifted, divided, or taken as the gaps between them.
Exprs xor_terms(const Dataset& data);

/// The `most` patterns that best foretell the label 1 on a small sample, leaving out any that tell little.
Exprs most_telling(const Exprs& patterns, const Dataset& data, std::size_t most, Budget& budget);

}  // namespace gameproof::discovery
