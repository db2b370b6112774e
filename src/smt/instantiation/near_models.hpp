// Models in which division by a term in the givens is exact.
//
// The solver knows products only through lemmas, so its models are wrong about `n % (k + 1)`, and suggest useless
// instances. Where all quotients are small, such arithmetic is linear and a model gets it right. The terms that are
// found there, such as `n % (k + 1)` for a move, are not tied to small values.
#pragma once

#include "smt/terms/term.hpp"

namespace gameproof::smt {

/// Whether it is a quotient or remainder by a term in the givens.
bool is_division_by(Term atom, const Terms& givens);

/// That the quotients and Grundy values among the atoms are small, and their remainders and products exact.
/// This is not true in general: it may only guide the search for a model.
Term has_small_quotients(const Terms& atoms, TermStore& store);

}  // namespace gameproof::smt
