// The claim for which witnesses are sought, and values of its variables to try them on.
#pragma once

#include <optional>
#include <vector>

#include "core/limited.hpp"
#include "evaluator/evaluator.hpp"

namespace gameproof::discovery {

class Subject {
 public:
  /// `facts` may be null. Requires a claim without lists, whose games and defs are well-formed.
  Subject(const Module& declarations, const Claim& stated, evaluator::Evaluator& player, Oracle* known, Budget& work);

  std::size_t scope() const { return claim.variables.size(); }

  /// Lends `step` the work for one value. Empty if that is too little.
  template <typename Step>
  auto briefly(const Step& step) {
    budget.spend(call_work);
    Budget share = budget.share(work_for_a_value);
    return within_limits([&] { return step(share); }).value;
  }
  /// Empty where the term is undefined or out of reach.
  std::optional<Integer> value(const ExprPtr& term, const Values& values);
  std::optional<Values> values(const Exprs& terms, const Values& values);
  bool holds(const ExprPtr& formula, const Values& values) { return value(formula, values) == Integer(1); }
  /// Whether the values are in range and meet the claim's `where`.
  bool admits(const Values& values);

  /// The admitted ones among the first `count` or so, in a cube at the least values. With `is_sorted`, only those that
  /// ascend, apart from givens and players.
  std::vector<Values> first_points(std::size_t count, bool is_sorted = false);
  /// Admitted values, smallest first: all of the first few hundred, and random ones of ever greater sizes.
  std::vector<Values> spread_points();

  const Module& module;
  const Claim& claim;
  evaluator::Evaluator& evaluator;
  Oracle* facts;
  Budget& budget;
  ExprPtr where;  // These two have the claim's defs written out.
  ExprPtr body;

 private:
  static constexpr Work call_work = 60;
  static constexpr Work work_for_a_value = 3 * work_per_millisecond;

  /// The value of a variable that is so many steps from its first. Empty if there are fewer.
  std::optional<Integer> step_of(std::size_t slot, std::int64_t steps) const;

  evaluator::Box box_;
};

/// The same order on every platform, unlike std::shuffle's.
void scramble(std::vector<Values>& points);

}  // namespace gameproof::discovery
