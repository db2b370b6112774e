// Constant folding: the value and the domain of each built-in, at known arguments.
#pragma once

#include <optional>

#include "core/budget.hpp"
#include "core/expr.hpp"

namespace gameproof::automata {

/// Empty where it is undefined; a truth value is 0 or 1. Throws Unsupported where the automata cannot tell.
std::optional<Integer> fold(Op op, const Values& args, Budget& budget);

}  // namespace gameproof::automata
