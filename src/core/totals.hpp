// Tests on `count` and `sum`, which together are called totals.
#pragma once

#include "core/expr.hpp"

namespace gameproof {

inline bool is_total(const Expr& node) { return node.op == Op::Count || node.op == Op::Sum; }

/// Whether it is a total that mentions a variable from around it.
inline bool is_open_total(const Expr& node) {
  const auto is_free = [&](const Expr& leaf) { return leaf.op == Op::Variable && leaf.index < node.index; };
  return is_total(node) && contains(node, is_free);
}

}  // namespace gameproof
