// Terms to try for a quantified divisor, such as the parameter of a move that must divide the heap.
#pragma once

#include "smt/instantiation/grounding.hpp"

namespace gameproof::smt {

/// The likeliest first: 1 and the number itself, powers, odd parts, least factors, and the cofactors of those.
/// None unless the quantifier has one variable, which stands as a divisor or in a gcd.
Terms divisor_witnesses(Term quantifier, const Problem& problem);
/// Those of them that are powers, if the goal counts the trailing zeros of the very number that is to be divided.
Terms power_witnesses(Term quantifier, const Problem& problem);
/// Whether its body holds only where its variable divides some term.
bool asks_for_divisor(Term quantifier);
/// What the equations among the conjuncts ask the call to be.
Terms wanted_values(Term body, Term call);

}  // namespace gameproof::smt
