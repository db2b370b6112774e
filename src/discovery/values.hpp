// Guesses a term for Grundy values, and for others that are small or grow as a heap does.
#pragma once

#include "discovery/sample.hpp"

namespace gameproof::discovery {

/// Terms that give every point of the dataset its label, the shortest first.
Exprs guess_values(const Dataset& data, Budget& budget);

/// `term`, with the inner points that it gets wrong listed before it. Null if it gets a far point wrong.
ExprPtr with_exceptions(const ExprPtr& term, const Dataset& data, Budget& budget);
/// `term` plus a rest that takes few values. Null if there is no formula for that.
ExprPtr with_offset(const ExprPtr& term, const Dataset& data, Budget& budget);

using Guesser = Exprs (*)(const Dataset&, Budget&);
/// The Xor or Add of a term for each heap, which is read along its axis from the first position. Null if that is wrong.
ExprPtr sum_of_heaps(Op op, const Dataset& data, Guesser guess_heap, Budget& budget);

}  // namespace gameproof::discovery
