// Remainders by a term in the givens, such as `n % (k + 1)`, in linear arithmetic.
//
// Such a modulus is the same throughout play, and a move seldom passes more than one period. So the remainders of a
// position and its options are linear in each other, and their quotients and products can be left out.
//
// A model may then be wrong about a remainder, and suggest useless instances. So "near" models are asked for first:
// those with small quotients, where the arithmetic is exact. The terms that they suggest are not tied to small values.
#pragma once

#include "smt/terms/term.hpp"

namespace gameproof::smt {

/// Whether it is a quotient or remainder by a term in the givens.
bool is_division_by(Term atom, const Terms& givens);

/// The goal's other remainders by the same modulus, of a dividend that shares an unknown with this one's.
Terms origins_of(Term remainder, Term goal, const Terms& givens);

/// That the quotients and Grundy values among the atoms are small, and their remainders and products exact.
/// This is not true in general: it may only guide the search for a model.
Term has_small_quotients(const Terms& atoms, TermStore& store);

}  // namespace gameproof::smt
