// Terms with one square root, such as floor((sqrt(13) - 1) * n / 2): as they are written, and in the core.
//
// As written, floor(x) is FloorDivide(x, 1), and x is a *real* term: sums, products and powers with Op::Irrational in
// them. That is `phi` with no argument, `sqrt(c)` with one, and the exact quotient `a / b` with two.
// In the core the same is floor((floor(sqrt(c) * b) + a) / d), where a and b are integer terms.
#pragma once

#include <vector>

#include "core/expr.hpp"

namespace gameproof::language {

/// (whole + roots * sqrt(c)) / divisor, for a c that is given beside it. The divisor is positive.
struct Surd {
  Integer whole;
  Integer roots;
  Integer divisor = 1;
};

/// A surd times some integer terms, or none.
struct SurdMultiple {
  Surd surd;
  Exprs factors;
};

/// The floor of the sum, in the core. It prints as one `floor` where it has a divisor. Requires that c >= 2 is no
/// square, if any surd has roots.
ExprPtr floor_of_sum(const std::vector<SurdMultiple>& sum, const Integer& c, Span span = {});

inline bool is_exact_quotient(const Expr& expr) { return expr.op == Op::Irrational && expr.args.size() == 2; }
/// Whether a written term need not be whole.
bool is_real(const Expr& expr);

/// The real term of which `expr` is the floor or the ceiling, for printing: the one that was written, or one for a
/// FloorRoot of the core, with the division around it. Null for any other node.
ExprPtr rounded_real(const Expr& expr);

}  // namespace gameproof::language
