// Comprehensions over lists that are written out.
#pragma once

#include "core/expr.hpp"

namespace gameproof {

/// `[e for x in [a, b] where c]` as `(if c(a) then [e(a)] else []) ++ (if c(b) then [e(b)] else [])`, piece by piece.
/// Requires is_written_comprehension(). `scope` has the variables around it. A member that is left out may go
/// unevaluated, so the pieces may be defined where the comprehension is not.
Exprs pieces_of_comprehension(const Expr& list, const Exprs& scope);

inline bool is_written_comprehension(const Expr& list) {
  return list.op == Op::CollectIn && list.args[2]->op == Op::List;
}

}  // namespace gameproof
