// True statements about built-ins, products and sums, at the terms of one query.
#pragma once

#include "smt/solver/solver.hpp"
#include "smt/terms/term.hpp"

namespace gameproof::smt {

/// What holds of a built-in, Product or Total by itself, mostly its range.
Term range_axiom(Term term);
/// Its value in terms of smaller arguments.
Term recurrence(Term term);
/// A count is at least 1 just if some value is counted, and at least 2 just if two are. True for other terms.
Term counting_axiom(Term term);
/// Like eq(), which would turn `a xor b == 0` into `a == b` and so say nothing of the xor itself.
Term has_value(Term term, Term value);
/// Its true value at the arguments that the model gives it.
Term point_lemma(Term term, const Model& model);
/// How two of them are ordered, if their arguments are.
Terms order_lemmas(Term a, Term b);

}  // namespace gameproof::smt
