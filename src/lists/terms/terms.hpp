// The list prover's formulas: Exprs in which every variable, free or bound, is a symbol of one table and not a slot.
// So a formula means the same wherever it is put, and a proof can bring in new variables as it goes.
//
// These formulas are total. An operator outside its domain gives 0, false or [], which is what the language says
// wherever the language says anything. That a claim reaches no such term is shown apart (domains.hpp).
#pragma once

#include <deque>
#include <map>
#include <stdexcept>

#include "core/budget.hpp"
#include "core/expr.hpp"

namespace gameproof::lists {

/// An attempt has failed. what() is a clause for a report.
class NoProof : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

using Symbol = std::size_t;
using Bindings = std::map<Symbol, ExprPtr>;

/// Each of `variables` gives way to the value in its place.
Bindings bindings_of(const Exprs& variables, const Exprs& values);
/// The same, apart from the names of bound variables.
bool alike(const Expr& a, const Expr& b);
bool has_alike(const Exprs& items, const Expr& item);
void add_unless_alike(Exprs& items, const ExprPtr& item);
/// Each once, in the order in which they first occur.
Exprs free_variables(const Exprs& exprs);
bool mentions_any(const ExprPtr& expr, const Exprs& variables);
bool mentions_only(const ExprPtr& expr, const Exprs& variables);
/// Wherever `term` stands in `expr`.
ExprPtr with_term_replaced(const ExprPtr& expr, const Expr& term, const ExprPtr& replacement);

/// A formula in slots again, fit for an engine.
struct Closed {
  std::vector<Variable> variables;
  ExprPtr expr;
};

/// A binder's parts, at new variables.
struct Opened {
  Exprs variables;
  ExprPtr where;
  ExprPtr body;
};

class Terms {
 public:
  explicit Terms(Budget& budget) : budget_(budget) {}

  // Variables, in symbols.cpp. None of these simplifies.
  ExprPtr fresh(Variable variable);
  Exprs fresh(const std::vector<Variable>& variables);
  const Variable& declared(const Expr& variable) const { return symbols_[variable.index]; }
  std::vector<Variable> declared(const Exprs& variables) const;
  /// An expression of the module, with these values in its first slots.
  ExprPtr open(const ExprPtr& expr, const Exprs& slots);
  Opened open_binder(const Expr& binder);
  ExprPtr replace(const ExprPtr& expr, const Bindings& bindings);
  /// Requires that `variables` has all the free ones.
  Closed close(const ExprPtr& expr, const Exprs& variables) const;
  Closed close(const ExprPtr& expr) const { return close(expr, free_variables({expr})); }
  ExprPtr quantify(Op op, const Exprs& variables, const ExprPtr& where, const ExprPtr& body);
  /// `member` may be unsigned only if the list is natural.
  ExprPtr fold(Op op, const ExprPtr& member, const ExprPtr& list, const ExprPtr& where, const ExprPtr& body);

  // Arithmetic and logic, in simplify.cpp.
  /// True only if the integer, or each member of the list, is evidently not negative.
  bool is_natural(const Expr& term) const;
  /// That the value lies in the variable's range.
  ExprPtr in_range(const Variable& variable, const ExprPtr& value);
  ExprPtr in_range(const std::vector<Variable>& variables, const Exprs& values);
  ExprPtr compare(Op op, const ExprPtr& left, const ExprPtr& right) const;
  ExprPtr compare(Op op, const ExprPtr& left, int right) const { return compare(op, left, make_number(right)); }
  /// The node with these arguments, which are simplified already.
  ExprPtr rebuild(const Expr& node, Exprs args) const;
  ExprPtr simplify(const ExprPtr& expr) const;

 private:
  struct Closing;
  ExprPtr close(const ExprPtr& expr, Closing& scope) const;
  ExprPtr replace_in_binder(const Expr& binder, Bindings bindings);
  std::optional<Integer> least_value(const Expr& sum) const;

  Budget& budget_;
  std::deque<Variable> symbols_;
};

/// These fold constants. A sum gathers like terms, with its constant last.
ExprPtr sum_of(const Exprs& terms);
ExprPtr difference(const ExprPtr& left, const ExprPtr& right);
ExprPtr product_of(const Exprs& factors);
/// Equal operands cancel, and 0 is left out.
void add_to_nim_sum(Exprs& operands, const ExprPtr& operand);
ExprPtr choice(const ExprPtr& condition, const ExprPtr& then, const ExprPtr& otherwise);
ExprPtr implication(const ExprPtr& premise, const ExprPtr& conclusion);
/// 1 where the condition holds, and otherwise 0.
ExprPtr indicator(const ExprPtr& condition);
/// The condition of an indicator; null for any other term.
ExprPtr indicated(const Expr& term);
/// What a term of this type is outside its domain.
ExprPtr default_of(Type type);
ExprPtr length_of(const ExprPtr& list);
ExprPtr singleton(const ExprPtr& member);
bool is_number(const Expr& term, int value);

}  // namespace gameproof::lists
