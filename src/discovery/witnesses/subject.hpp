// The claim for which witnesses are sought, and values of its variables to try them on.
#pragma once

#include <optional>
#include <random>
#include <vector>

#include "core/limited.hpp"
#include "evaluator/evaluator.hpp"

namespace gameproof::discovery {

/// What the list of a position's options costs for each, beyond the work that the evaluator counts.
inline constexpr Work option_work = 600;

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
  /// At most `count` admitted values, of about this size.
  std::vector<Values> random_points(std::int64_t size, std::size_t count);
  /// Admitted values, smallest first: all of the first few hundred, and random ones of ever greater sizes.
  std::vector<Values> spread_points();
  /// The admitted ones among so many random points near this one or its multiples. It may have further values.
  std::vector<Values> points_like(const Values& point, std::size_t draws);

  const Module& module;
  const Claim& claim;
  evaluator::Evaluator& evaluator;
  Oracle* facts;
  Budget& budget;
  ExprPtr where;  // These two have the claim's defs written out.
  ExprPtr body;

 private:
  static constexpr Work call_work = 110;
  static constexpr Work work_for_a_value = 3 * work_per_millisecond;

  /// The value of a variable that is so many steps from its first. Empty if there are fewer.
  std::optional<Integer> step_of(std::size_t slot, std::int64_t steps) const;
  std::int64_t below(std::int64_t bound);
  Values random_point(std::int64_t size);

  evaluator::Box box_;
  std::minstd_rand random_;  // With its default seed, so that runs repeat.
};

/// The same order on every platform, unlike std::shuffle's.
void scramble(std::vector<Values>& points);

}  // namespace gameproof::discovery
