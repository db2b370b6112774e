// The slope of a recurrence: the greater root r of x ^ 2 = p * x + q. Atoms::floor_slope() gives floor(r * n).
#pragma once

#include "automata/machine/atoms.hpp"

namespace gameproof::automata {

/// Whether there is an automaton for floor(r * n).
constexpr bool has_automatic_slope(Numeration numeration) { return numeration.q == 1 || numeration.q == -1; }

/// Whether `set` is exactly that of the pairs (x, n) with x > r * n. Requires has_automatic_slope().
bool is_above_slope(const Dfa& set, Algebra& algebra, Atoms& atoms);

}  // namespace gameproof::automata
