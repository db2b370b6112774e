// Linear forms: an expression as a constant plus multiples of atoms. And other small tools for expressions.
#pragma once

#include <vector>

#include "core/module.hpp"

namespace gameproof::evaluator {

struct Linear {
  struct Term {
    Integer factor;  // 0 only where the atom is no variable: it cancelled, but may still be undefined.
    ExprPtr atom;
  };

  /// Like terms are looked for among this many, so that a very long sum stays cheap.
  static constexpr std::size_t terms_searched = 128;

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

/// The x of x * x or x ^ 2; null for any other atom.
ExprPtr squared_term(const Expr& atom);
/// The coordinates of a Tuple, the arguments of Heaps or a HeapList, or else the expression itself.
Exprs components(const ExprPtr& expr);
/// The components of all arguments, one after another.
Exprs spread_arguments(const Expr& expr);
ExprPtr pairwise_equal(const Exprs& a, const Exprs& b);
/// That each variable, or each member of it, is at least 0, unless it is declared an `int`.
ExprPtr declared_signs(const Head& head);
/// Whether it has a value everywhere, by the nature of its operators alone.
bool is_plainly_defined(const Expr& expr);
/// Whether it mentions a slot in first .. end - 1.
bool mentions_slots(const Expr& expr, std::size_t first, std::size_t end);
/// Stops counting at the limit, since shared nodes can make a small expression stand for a huge tree.
bool has_more_nodes(const Expr& expr, std::size_t limit);

}  // namespace gameproof::evaluator
