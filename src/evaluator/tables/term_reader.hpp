// Reads the expressions of one scope as linear terms and conditions, seeing through consts and simple defs.
//
// A part that is not linear, such as `k * k`, `floor(n / 2)` or `is_prime(k)`, becomes an opaque term: it gets a slot
// of its own after the variables. Whatever cannot be shown to be defined everywhere throws Unfit.
#pragma once

#include <memory>
#include <vector>

#include "core/budget.hpp"
#include "core/module.hpp"
#include "evaluator/tables/condition.hpp"

namespace gameproof::evaluator {
class Evaluator;
}

namespace gameproof::evaluator::tables {

class TermReader {
 public:
  TermReader(const Module& module, std::vector<Variable> variables, Budget& budget);
  ~TermReader();

  Linear read_term(const ExprPtr& expr) { return linear(unfold(expr, 0)); }
  Condition read_condition(const ExprPtr& expr) { return condition(unfold(expr, 0)); }

  std::size_t variables() const { return variables_.size(); }
  /// The variables and the opaque terms so far.
  std::size_t slots() const { return variables() + opaque_.size(); }
  /// Requires variables() <= slot < slots(), as do the next two.
  const ExprPtr& opaque(std::size_t slot) const { return opaque_[slot - variables()]; }
  /// The term is never negative and never falls, as long as its variables are not negative and do not fall.
  bool is_growing(std::size_t slot) const;
  /// At these values of the variables. Truth is 0 or 1.
  Integer value(std::size_t slot, const Point& point);
  bool mentions_opaque(const Condition& condition) const;

 private:
  void step();
  ExprPtr unfold(const ExprPtr& expr, std::size_t depth);
  ExprPtr unfold_call(const Expr& call, const Exprs& args, std::size_t depth);
  Integer evaluate(const ExprPtr& expr, const Values& values);
  bool is_natural(const Expr& expr) const;
  bool is_total(const Expr& expr) const;

  Linear linear(const ExprPtr& expr);
  Linear product(const ExprPtr& expr);
  Linear opaque_term(const ExprPtr& expr);
  Condition condition(const ExprPtr& expr);
  Condition choice(const ExprPtr& test, const Condition& then, const Condition& otherwise);
  Condition at_least_zero(const Linear& term);
  Condition is_zero(const Linear& term);
  Condition in_set(const Expr& expr);

  const Module& module_;
  std::vector<Variable> variables_;
  Budget& budget_;
  Exprs opaque_;
  std::size_t steps_ = 0;
  std::unique_ptr<Evaluator> evaluator_;  // Made at its first use: most rules need none.
};

}  // namespace gameproof::evaluator::tables
