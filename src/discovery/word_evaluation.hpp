// Evaluates guesses at small points, in machine words. It only ranks them; no proof rests on it.
#pragma once

#include <cstdint>
#include <limits>

#include "discovery/sample.hpp"

namespace gameproof::discovery {

inline constexpr std::int64_t undefined = std::numeric_limits<std::int64_t>::min();

/// Truth is 0 or 1. It knows only the operators that guesses are built from, and gives `undefined` for all others.
std::int64_t value_of(const Expr& expr, Point point);

/// About what value_of() costs.
Work work_of(const Expr& expr);

/// Whether `expr` gives every point its label.
bool agrees(const Expr& expr, const Dataset& data, Budget& budget);

}  // namespace gameproof::discovery
