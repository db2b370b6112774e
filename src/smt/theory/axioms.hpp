// Instances of the lemmas on built-ins, products and sums, at the atoms of one query.
#pragma once

#include "smt/solver/solver.hpp"
#include "smt/theory/lemmas.hpp"

namespace gameproof::smt {

/// What holds of a built-in, Product or Total by itself, mostly its range.
Instances range_lemmas(Term atom);
/// In place of those, for a remainder: the ones that need no quotient and no product.
Instances period_lemmas(Term remainder);
/// Its value in terms of smaller arguments.
Instances recurrences(Term atom);
/// None unless the atom is a count.
Instances counting_lemmas(Term atom);
/// That a built-in has its computed value where its arguments are these numbers.
Instance value_lemma(Term atom, const Terms& numbers);
/// What is true of a built-in or Product at the arguments that the model gives it.
Instances point_lemmas(Term atom, const Model& model);
/// How two of them are ordered, if their arguments are.
Instances order_lemmas(Term a, Term b);
/// How two remainders by the same number differ, if their dividends are close.
Instances nearby_lemmas(Term origin, Term remainder);

}  // namespace gameproof::smt
