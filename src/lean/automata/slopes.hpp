// The built-ins that need a recurrence: `least_fib`, and the floors of multiples of phi and of square roots.
#pragma once

#include "lean/automata/meanings.hpp"

namespace gameproof::lean::machines {

/// Requires a recurrence.
Meaning meaning_in_a_recurrence(Steps& steps, const Expr& expr);

}  // namespace gameproof::lean::machines
