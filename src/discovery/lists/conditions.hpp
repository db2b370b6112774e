// What can be said of folds: thresholds, parities, remainders and comparisons; and the terms made of two of them.
#pragma once

#include <vector>

#include "discovery/lists/bits.hpp"
#include "discovery/lists/folds.hpp"

namespace gameproof::discovery {

/// It is undefined at the examples that are in neither set.
struct FoldTest {
  ExprPtr expr;
  std::size_t cost = 0;
  Bits holds;
  Bits fails;
};

/// The cheapest first. No two say the same, or the opposite, of all examples.
std::vector<FoldTest> conditions_on(const std::vector<FoldTerm>& folds, const Question& question,
                                    const Examples& examples, Budget& budget);

/// Terms that might be a Grundy value: the folds, small numbers, remainders, and sums and xors of two.
std::vector<FoldTerm> values_from(const std::vector<FoldTerm>& folds, Budget& budget);

/// The opposite of a condition, with `forall` for `exists`.
ExprPtr denial(const ExprPtr& condition);

}  // namespace gameproof::discovery
