// Reads the expressions of one scope as linear terms and conditions, seeing through consts and simple defs.
//
// A part that is not linear, such as `k * k`, `floor(n / 2)` or `is_prime(k)`, becomes an opaque term: it gets a slot
// of its own after the variables. Whatever cannot be shown to be defined everywhere, within the bounds that have been
// assumed, throws Unfit.
#pragma once

#include <vector>

#include "evaluator/compiled/compiler.hpp"
#include "evaluator/ranges/linear.hpp"
#include "evaluator/tables/condition.hpp"

namespace gameproof::evaluator::tables {

class TermReader {
 public:
  TermReader(Interpreter& interpreter, const std::vector<Variable>& variables)
      : interpreter_(interpreter), compiler_(interpreter), everywhere_(extend({}, 0, variables)) {}

  WordLinear read_term(const ExprPtr& expr) { return linear(prepare(expr)); }
  Condition read_condition(const ExprPtr& expr) { return condition(prepare(expr)); }
  /// Takes the parts of the guard such as `k >= 1` for granted, for the variables from `first` on. No term that is read
  /// afterwards may be asked for its value where they fail.
  void assume_lower_bounds(const Condition& guard, std::size_t first);

  std::size_t variables() const { return everywhere_.size(); }
  /// The variables and the opaque terms so far.
  std::size_t slots() const { return variables() + opaque_.size(); }
  /// Requires variables() <= slot < slots(), as do the next two.
  const ExprPtr& opaque(std::size_t slot) const {
    GAMEPROOF_REQUIRE(variables() <= slot && slot < slots());
    return opaque_[slot - variables()];
  }
  /// The term never falls as its variables rise from `least` on.
  bool is_growing(std::size_t slot, const Point& least) const;
  /// At these values of the variables. Truth is 0 or 1.
  Integer value(std::size_t slot, const Point& point);
  bool mentions_opaque(const Condition& condition) const;

 private:
  void step();
  ExprPtr prepare(const ExprPtr& expr);
  bool is_total(const ExprPtr& expr) { return !interpreter_.symbolic.estimate(expr, everywhere_).may_be_undefined; }

  WordLinear linear(const Linear& form);
  WordLinear linear(const ExprPtr& expr) { return linear(Linear(expr)); }
  std::optional<Integer> constant_value(const ExprPtr& expr);
  WordLinear opaque_term(const ExprPtr& expr);
  Condition condition(const ExprPtr& expr);
  Condition choice(const ExprPtr& test, const Condition& then, const Condition& otherwise);
  Condition at_least_zero(const WordLinear& term);
  Condition without_quotient(const Expr& quotient, std::int64_t sign, const WordLinear& rest);
  Condition is_zero(const WordLinear& term);
  Condition in_set(const Expr& expr);

  Interpreter& interpreter_;
  Compiler compiler_;
  Box everywhere_;
  Exprs opaque_;
  std::vector<std::optional<Operand>> code_;  // Of the opaque terms whose values were asked for.
  std::size_t steps_ = 0;
};

}  // namespace gameproof::evaluator::tables
