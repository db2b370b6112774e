// The shapes of expressions that the translation to automata asks about.
#pragma once

#include <cstddef>
#include <functional>
#include <map>
#include <optional>

#include "core/budget.hpp"
#include "core/expr.hpp"

namespace gameproof::lean::machines {

/// The same to Lean by definition, without abbreviations, with two operands for each infix operator, and with one
/// signed variable and no `where` for each `forall` and `exists`.
ExprPtr normalised(const ExprPtr& expr);

bool is_connective(Op op);
/// Whether Lean's kernel can work it out, given the values of its arguments.
bool is_computable(Op op);
/// With these values in the slots. Empty where it is undefined, or the kernel cannot soon work it out. A truth value is
/// 0 or 1.
std::optional<Integer> value_at(const Expr& expr, const Values& slots, Budget& budget);
/// Whether it is computable and has no variable.
bool is_closed(const Expr& expr);

struct Linear {
  std::map<std::size_t, Integer, std::greater<>> coefficients;  // By slot. None is 0.
  Integer constant;

  Linear plus(const Linear& other, const Integer& factor) const;
  /// Whether it is never negative if no variable is.
  bool is_natural() const;
  ExprPtr expr() const;
};

/// Empty unless it is built from numbers and variables by sums and by products with a constant.
std::optional<Linear> linear_of(const Expr& term);

ExprPtr slot(std::size_t index);
/// With each node for which `change` is not null replaced by that. It does not look inside those.
ExprPtr replaced(const ExprPtr& expr, const std::function<ExprPtr(const ExprPtr&)>& change);
/// In a scope of one more variable, which stands where the term did.
ExprPtr with_hole(const ExprPtr& expr, const ExprPtr& term, std::size_t scope);
/// The reverse, for a scope that `value` is in.
ExprPtr filled(const ExprPtr& context, std::size_t hole, const ExprPtr& value, std::size_t scope);

}  // namespace gameproof::lean::machines
