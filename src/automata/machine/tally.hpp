// A quantifier that counts: the sum of an automaton's outputs over all that some tracks may hold.
#pragma once

#include "automata/machine/atoms.hpp"

namespace gameproof::automata {

/// The contents of the other tracks for which `set` has finitely many members on `tracks`. `spare` is not in use.
Dfa has_finitely_many(const Dfa& set, const Tracks& tracks, Track spare, Atoms& atoms, Algebra& algebra);

/// Gives the sum's remainder, or the sum up to the cap. Requires that each sum has finitely many terms that are not 0.
Dfa tally(Dfa weights, const Tracks& tracks, Reduction reduction, Algebra& algebra);

}  // namespace gameproof::automata
