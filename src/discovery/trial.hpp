// Tries candidate expressions on small points, in machine words. It only ranks guesses; no proof rests on it.
#pragma once

#include <cstdint>
#include <limits>
#include <vector>

#include "discovery/sample.hpp"

namespace gameproof::discovery {

inline constexpr std::int64_t undefined = std::numeric_limits<std::int64_t>::min();

/// Knows only the operators that guesses are built from. Truth is 0 or 1.
std::int64_t value_of(const Expr& expr, Point point);

/// About what value_of() costs.
Work work_of(const Expr& expr);

/// Whether `expr` gives every point its label.
bool agrees(const Expr& expr, const Cloud& cloud, Budget& budget);

}  // namespace gameproof::discovery
