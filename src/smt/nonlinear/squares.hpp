// The order of squares. Claims about triangular, square and other figurate numbers need little else, and these lemmas
// are found without a query.
#pragma once

#include "smt/nonlinear/constraints.hpp"

namespace gameproof::smt {

/// `floor((isqrt(n) + c) / d)`, as in the quadratic formula, puts its root in a range.
struct RootRange {
  Term root;
  Term least;
  Term beyond;

  Term radicand() const { return root[0]; }
  /// Compares the radicand with the square of `end`.
  Instance lemma_at(Term end) const { return polynomial_axiom("isqrt_compared", root, {radicand(), end}); }
};
/// Empty for any other quotient by a number.
std::optional<RootRange> root_range_of(Term quotient);

/// Lemmas that compare the squares of two linear forms, for the pairs in the polynomials that the model gets wrong.
Instances order_of_squares(const Terms& polynomials, const Model& model);

}  // namespace gameproof::smt
