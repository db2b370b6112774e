// Views of a game with givens, in which coordinates are divided by a linear term in the givens: `n % (k + 1)`.
#pragma once

#include <optional>
#include <vector>

#include "discovery/sample.hpp"

namespace gameproof::discovery {

/// Remainders, quotients, and quotients of remainders that lose nothing of the labels, the simplest first. Then views
/// with the parity of a quotient as one more axis. The first `givens` axes are the givens, and stay as they are.
std::vector<View> divided_views(const Dataset& data, std::size_t givens, Budget& budget);

/// Values that rise by a constant whenever the one unbounded coordinate rises by a divisor.
struct Growth {
  ExprPtr term;  // A multiple of the quotient.
  View rest;     // The values less that term, by the remainder.
};
std::optional<Growth> divided_growth(const Dataset& data, std::size_t givens, Budget& budget);

/// The same guess as a person would write it: `n % (a + b) < a` with the givens on the right, and no `even(x % 2)`.
ExprPtr tidied(const ExprPtr& guess, std::size_t givens);

}  // namespace gameproof::discovery
