// Expressions as a constant plus multiples of atoms, and the tidy form in which the analysis and the compiler read
// them.
#pragma once

#include <vector>

#include "evaluator/context.hpp"

namespace gameproof::evaluator {

struct Linear {
  struct Term {
    Integer factor;  // 0 only where the atom is no variable: it cancelled, but may still be undefined.
    ExprPtr atom;
  };

  Linear() = default;
  explicit Linear(const ExprPtr& expr) { add(expr, 1); }

  Linear& add(const ExprPtr& expr, const Integer& factor);
  Linear& add(const Linear& other, const Integer& factor);
  Linear plus(const Integer& more) const;
  ExprPtr to_expr() const;

  Integer constant;
  std::vector<Term> terms;
};

/// Forms that are all at least 0 just where `condition` holds; none unless it is an inequality, equation or range.
std::vector<Linear> inequalities(const Expr& condition);

/// The same value, defined at the same places. Constants are folded, like terms collected, negations moved inwards,
/// and a set of plain numbers is sorted.
ExprPtr simplify(const ExprPtr& expr, Context& context);
/// Whether simplify() made this InSet a sorted set of distinct Numbers.
bool is_sorted_set(const Expr& expr);

/// A simplified condition with the defs and `position`s at its top written out. It has the same value wherever the
/// condition is defined. `scope` is the number of slots around it.
ExprPtr unfold(const ExprPtr& condition, std::size_t scope, Context& context);

/// The coordinates of a Tuple, the parts of Heaps, or else the expression itself.
Exprs components(const ExprPtr& expr);
/// Whether it mentions a slot in first .. end - 1.
bool mentions_slots(const Expr& expr, std::size_t first, std::size_t end);

}  // namespace gameproof::evaluator
