// Interval analysis of simplified expressions over a box. The forward pass encloses an expression's values
// (analysis.cpp, enclose.cpp). The backward pass narrows the box to the part that can give wanted values (confine.cpp,
// invert.cpp), as HC4-revise does in constraint solving. Both over-approximate: they never lose a value or a point.
// Lists have both passes in list_terms.cpp and folds.cpp.
#pragma once

#include <map>
#include <optional>
#include <set>

#include "evaluator/ranges/interval.hpp"
#include "evaluator/ranges/simplifier.hpp"

namespace gameproof::evaluator {

class Analysis {
 public:
  /// A symbolic analysis, which evaluates no call, count or game query. Its work does not depend on the size of a game.
  explicit Analysis(Simplifier& simplifier) : context_(simplifier.context()), simplifier_(simplifier) {}
  /// One that does evaluate such a term, once the box fixes all that the term mentions.
  Analysis(Simplifier& simplifier, Analysis& symbolic) : Analysis(simplifier) { symbolic_ = &symbolic; }

  Context& context() const { return context_; }
  Simplifier& simplifier() const { return simplifier_; }

  Estimate estimate(const ExprPtr& expr, const Box& box);
  /// Shrinks the box, keeping every point where `expr` is defined and lies in `wanted`. False if there is none.
  bool confine(const ExprPtr& expr, const Interval& wanted, Box& box);
  bool assume(const ExprPtr& condition, bool value, Box& box) {
    return confine(condition, Interval::point(value ? 1 : 0), box);
  }
  /// The same, but leaves the box as it is if there is no such point.
  void assume_if_possible(const ExprPtr& condition, bool value, Box& box) {
    if (Box narrowed = box; assume(condition, value, narrowed)) box = std::move(narrowed);
  }

  /// Takes it as proved that a recursive def ends. Requires a symbolic analysis.
  void assume_ends(DefinitionId definition);

 private:
  struct Turn;
  struct Turns;

  /// Counts one more look into a def or a game's rules, at depth_. False if that is too many, or too deep.
  bool may_descend();

  Estimate estimate_strict(const Expr& expr, const Box& box);
  Estimate estimate_connective(const Expr& expr, const Box& box);
  Estimate estimate_choice(const Expr& expr, const Box& box);
  Estimate estimate_set(const Expr& expr, const Box& box);
  Estimate estimate_quantifier(const Expr& expr, const Box& box);
  Estimate estimate_call(const Expr& expr, const Box& box);
  Estimate estimate_query(const Expr& expr, const Box& box);
  bool are_surely_positions(const Expr& query, Box coordinates);
  Estimate refine_by_evaluation(const ExprPtr& expr, const Box& box, Estimate rough);
  /// Appends the ranges of `args` to `ranges`. True if one may be undefined.
  bool estimate_each(const Exprs& args, const Box& box, Box& ranges);
  bool is_total(DefinitionId definition);

  bool confine_connective(const Expr& expr, bool value, Box& box);
  bool confine_cases(const ExprPtr& condition, const ExprPtr& then, const Interval& if_true, const ExprPtr& otherwise,
                     const Interval& if_false, Box& box);
  bool confine_comparison(Op op, const ExprPtr& left, const ExprPtr& right, Box& box);
  bool confine_set(const Expr& expr, Box& box);
  bool confine_binder(const ExprPtr& expr, const Interval& wanted, Box& box);
  bool confine_witness(const Expr& expr, Box& box);
  bool confine_through(const ExprPtr& formula, const Exprs& args, const Interval& wanted, Box& box);
  bool confine_strict(const Expr& expr, const Interval& wanted, Box& box);
  bool confine_predicate(const Expr& expr, bool value, const Box& args, Box& box);
  bool confine_remainder(const Expr& expr, const Interval& wanted, const Box& args, Box& box);
  bool confine_arithmetic(const Expr& expr, const Interval& wanted, const Box& args, Box& box);
  bool confine_sum(const Expr& expr, const Interval& wanted, const Box& args, Box& box);
  bool confine_product(const Expr& expr, const Interval& wanted, const Box& args, Box& box);
  bool confine_power(const Expr& expr, const Interval& wanted, const Box& args, Box& box);
  bool confine_extreme(const Expr& expr, const Interval& wanted, const Box& args, Box& box);
  bool confine_magnitude(const ExprPtr& expr, const Interval& range, const Interval& wanted, Box& box);
  /// The part of a range of positive numbers that may divide a number in `multiple`.
  Interval divisors_within(const Interval& range, const Interval& multiple);
  /// Sets factored_ to n, and divisors_ with it. False if that is more work than the budget can spare.
  bool factor(const Integer& n);

  void spend_on(const Interval& lists) const;
  Estimate estimate_list_function(const Expr& expr, const Box& box, Box& args);
  bool confine_list_function(const Expr& expr, const Interval& wanted, Box& box);
  bool confine_list_value(const Expr& expr, const Shape& wanted, const Box& args, Box& box);
  bool confine_concatenation(const Expr& expr, const Shape& whole, const Box& pieces, Box& box);
  bool confine_membership(const Expr& expr, bool value, const Box& args, Box& box);
  bool confine_to_shape(const ExprPtr& list, Shape wanted, Box& box);

  Turns turns_of(const Expr& expr, const Box& box);
  Turns turns_of_fold(const Expr& expr, const Box& box);
  Turns turns_of_quantifier(const Expr& expr, const Box& box);
  Interval enclose_turns(const Expr& expr, const Turns& turns) const;
  Estimate estimate_turns(const ExprPtr& expr, const Box& box);
  bool confine_turns(const Expr& expr, const Interval& wanted, Box& box);
  bool confine_turn(const Expr& expr, const Interval& allowed, bool may_pass, Box& inner);

  Context& context_;
  Simplifier& simplifier_;
  Analysis* symbolic_ = nullptr;  // Null if this one is symbolic.
  std::set<DefinitionId> ending_;
  std::map<DefinitionId, bool> total_;
  std::size_t depth_ = 0;
  std::size_t descents_ = 0;  // Since depth_ was last 0.
  Integer factored_;
  std::optional<Values> divisors_;           // Of factored_.
  std::map<Integer, Work> too_little_work_;  // For each number whose factoring ran out of work, how much it had.
};

/// Whether it mentions a slot that the box does not fix.
bool is_open(const Expr& expr, const Box& box);
/// Whether it is a fold, or a quantifier with one integer variable that speaks of lists.
bool goes_by_turns(const Expr& expr);
/// Encloses a strict operator's values. `args` lose the parts where it is undefined.
Estimate enclose(const Expr& expr, Box& args, Budget& budget);

}  // namespace gameproof::evaluator
