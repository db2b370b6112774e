// Fourier-Motzkin elimination of the unknowns that are only compared with others, such as most quotients.
//
// With `m * q <= n` and `x <= q`, all that matters of q is `m * x <= n`. The work of nlsat is doubly exponential in the
// number of unknowns, so each that goes counts.
#pragma once

#include "smt/nonlinear/constraints.hpp"

namespace gameproof::smt {

/// The result follows from the conjunction. Requires that it has no equality that could be solved.
Conjunction projected(Conjunction conjunction);

}  // namespace gameproof::smt
