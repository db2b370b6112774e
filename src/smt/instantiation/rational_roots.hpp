// Quotients such as `floor((x * x - y * y) / (x * y))`, which are seldom exact, though over the reals they may be.
#pragma once

#include "smt/instantiation/grounding.hpp"

namespace gameproof::smt {

/// The rational root theorem for each such quotient of the goal, there and wherever the hypothesis is used.
Instances rational_root_lemmas(const Problem& problem, const Instances& instances);

}  // namespace gameproof::smt
