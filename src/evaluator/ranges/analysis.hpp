// What intervals show about a simplified expression over a box: its values (estimate.cpp), and which part of the
// box can give wanted values (confine.cpp). Both only ever err towards "maybe".
#pragma once

#include <map>
#include <optional>
#include <set>

#include "evaluator/context.hpp"
#include "evaluator/ranges/interval.hpp"

namespace gameproof::evaluator {

class Analysis {
 public:
  explicit Analysis(Context& context) : context_(context) {}

  Estimate estimate(const ExprPtr& expr, const Box& box);
  /// Shrinks the box, keeping every point where `expr` is defined and lies in `wanted`. False if there is none.
  bool confine(const ExprPtr& expr, const Interval& wanted, Box& box);
  bool assume(const ExprPtr& condition, bool value, Box& box) {
    return confine(condition, Interval::point(value ? 1 : 0), box);
  }

  /// A def's `where` and body, simplified.
  struct Function {
    ExprPtr where;
    ExprPtr body;
  };
  const Function& function(DefinitionId definition);
  void assume_ends(DefinitionId definition);

  /// Whether a term that intervals cannot see into is evaluated, once all that it mentions is fixed.
  bool evaluates_fixed_terms = true;

 private:
  /// Counts one level of looking into a def or a game's rules.
  class Descent {
   public:
    explicit Descent(Analysis& analysis);
    ~Descent() { --analysis_.depth_; }
    bool is_allowed() const;

   private:
    Analysis& analysis_;
  };

  Estimate estimate_strict(const Expr& expr, const Box& box);
  Estimate estimate_connective(const Expr& expr, const Box& box);
  Estimate estimate_choice(const Expr& expr, const Box& box);
  Estimate estimate_set(const Expr& expr, const Box& box);
  Estimate estimate_quantifier(const Expr& expr, const Box& box);
  Estimate estimate_call(const Expr& expr, const Box& box);
  Estimate estimate_query(const Expr& expr, const Box& box);
  Estimate refine_by_evaluation(const ExprPtr& expr, const Box& box, Estimate rough);
  /// Appends the ranges of `args` to `ranges`. True if one may be undefined.
  bool estimate_each(const Exprs& args, const Box& box, Box& ranges);
  bool is_total(DefinitionId definition);

  bool confine_connective(const Expr& expr, bool value, Box& box);
  bool confine_cases(const ExprPtr& condition, const ExprPtr& then, const Interval& if_true, const ExprPtr& otherwise,
                     const Interval& if_false, Box& box);
  bool confine_comparison(Op op, const ExprPtr& left, const ExprPtr& right, Box& box);
  bool confine_set(const Expr& expr, Box& box);
  bool confine_witness(const Expr& expr, Box& box);
  bool confine_through(const ExprPtr& formula, const Exprs& args, const Interval& wanted, Box& box);
  bool confine_predicate(const Expr& expr, bool value, const Box& args, Box& box);
  bool confine_arithmetic(const Expr& expr, const Interval& wanted, const Box& args, Box& box);
  bool confine_sum(const Expr& expr, const Interval& wanted, const Box& args, Box& box);
  bool confine_product(const Expr& expr, const Interval& wanted, const Box& args, Box& box);
  bool confine_power(const Expr& expr, const Interval& wanted, const Box& args, Box& box);
  bool confine_extreme(const Expr& expr, const Interval& wanted, const Box& args, Box& box);
  bool confine_magnitude(const ExprPtr& expr, const Interval& range, const Interval& wanted, Box& box);
  /// The part of a range of positive numbers that may divide a number in `multiple`.
  Interval divisors_within(const Interval& range, const Interval& multiple);

  Context& context_;
  std::map<DefinitionId, Function> functions_;
  std::set<DefinitionId> ending_;
  std::map<DefinitionId, bool> total_;
  std::size_t depth_ = 0;
  std::size_t descents_ = 0;  // Since depth_ was last 0.
  Integer factored_;
  std::optional<Values> divisors_;  // Of factored_.
};

/// Encloses a strict operator's values. `args` lose the parts where it is undefined.
Estimate enclose(const Expr& expr, Box& args, Budget& budget);

}  // namespace gameproof::evaluator
