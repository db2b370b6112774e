// `fib` of a variable. The variable is held as a count: the trailing zeros of a track, in Fibonacci numeration.
#pragma once

#include "lean/automata/meanings.hpp"

namespace gameproof::lean::machines {

Meaning meaning_of_fib(Steps& steps, const Expr& expr);

}  // namespace gameproof::lean::machines
