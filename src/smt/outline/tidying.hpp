// Simplifying an expression into which values have been put, while it keeps the shape that its author gave it.
#pragma once

#include "smt/theory/theory.hpp"

namespace gameproof::smt {

/// Folds numbers and truth values, collects like terms, and drops what they decide.
ExprPtr tidied(const Module& module, const ExprPtr& expr, TermStore& store);
/// `a >= b` for `a < b`, `even(n)` for `odd(n)`, and so on; otherwise with `not`.
ExprPtr negated(const Module& module, const ExprPtr& expr);
/// `b > a` for `a < b`. Requires a comparison.
ExprPtr mirrored(const Expr& comparison);

}  // namespace gameproof::smt
