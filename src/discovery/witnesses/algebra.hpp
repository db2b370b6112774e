// Terms as polynomials: tidying them, and solving a comparison for one of its parts.
#pragma once

#include <optional>

#include "core/module.hpp"

namespace gameproof::discovery {

/// Whether it mentions no variable.
bool is_constant(const Expr& term);
/// Whether this very node multiplies or divides variables, or speaks of roots, divisors or primes.
bool is_nonlinear_node(const Expr& node);

/// `term` with `with` in place of each occurrence of `part`. Neither of those may bind a variable.
ExprPtr replaced(const ExprPtr& term, const Expr& part, const ExprPtr& with);
/// With the bodies of defs that are not recursive in place of their calls, as far as that keeps it small.
ExprPtr inlined(const Module& module, const ExprPtr& term, std::size_t scope);
/// With like summands collected: `a - (a - b)` becomes `b`.
ExprPtr tidied(const ExprPtr& term);

/// The coefficients of 1, `unknown`, its square and so on. Empty if `term` is no polynomial in it.
Exprs coefficients(const ExprPtr& term, const ExprPtr& unknown);
/// The floor of the greater root of a polynomial of degree 1 or 2, from its coefficients. Null for other degrees.
ExprPtr floor_of_root(Exprs coefficients);
/// The last value of `unknown` before the comparison changes its truth for good. Null if it cannot be solved.
ExprPtr boundary(const Expr& comparison, const ExprPtr& unknown);

}  // namespace gameproof::discovery
