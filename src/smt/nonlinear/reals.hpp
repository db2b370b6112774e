// Deciding polynomial constraints by branch and bound over the reals, with Z3's nlsat (Jovanovic and de Moura, 2012).
//
// What has no real solution has no whole one. A real solution that is not whole is cut off by a split on a small
// fractional unknown or difference.
#pragma once

#include "smt/nonlinear/constraints.hpp"

namespace gameproof::smt {

/// A contradiction has a RealArithmetic lemma for each case that products of inequalities do not refute.
Decision decide_over_reals(const Conjunction& conjunction, const Allowance& allowance);

}  // namespace gameproof::smt
