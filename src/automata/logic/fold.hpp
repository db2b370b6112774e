// The value of an integer built-in at known arguments.
#pragma once

#include <optional>

#include "core/budget.hpp"
#include "core/expr.hpp"

namespace gameproof::automata {

/// Empty where it is undefined; a truth value is 0 or 1. Throws Unsupported for a primality test of a huge number.
std::optional<Integer> fold(Op op, const Values& args, Budget& budget);

}  // namespace gameproof::automata
