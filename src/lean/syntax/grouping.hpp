// Long sums and conjunctions as Lean reads them: two parts at a time.
#pragma once

#include <cstddef>

#include "core/expr.hpp"
#include "lean/syntax/operator_sets.hpp"

namespace gameproof::lean {

/// Requires a part.
inline ExprPtr grouped_left(Op op, const Exprs& parts) {
  ExprPtr whole = parts[0];
  for (std::size_t i = 1; i < parts.size(); ++i) whole = make(op, {whole, parts[i]});
  return whole;
}

/// `true` for no parts.
inline ExprPtr grouped_right(Op op, const Exprs& parts) {
  if (parts.empty()) return make_truth(true);
  ExprPtr whole = parts.back();
  for (std::size_t i = parts.size() - 1; i-- > 0;) whole = make(op, {parts[i], whole});
  return whole;
}

/// Whether it is made of numbers, sums and products alone, so that a product with it is still linear.
inline bool is_coefficient(const Expr& term) {
  return !contains(term, [](const Expr& node) {
    return !is_one_of(node.op, {Op::Number, Op::Negate, Op::Add, Op::Multiply});
  });
}

}  // namespace gameproof::lean
