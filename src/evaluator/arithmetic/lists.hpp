// The meaning of the functions that take or give lists. Lists come and go boxed.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/list.hpp"
#include "evaluator/arithmetic/operators.hpp"

namespace gameproof::evaluator {

/// Of an operator whose role is ListFunction. Empty where it is undefined. Spends work by the length of the lists.
std::optional<Integer> apply_to_lists(Op op, Arguments args, Budget& budget);
/// Why apply_to_lists() gave nothing, as a clause.
std::string describe_list_gap(Op op, Arguments args);
/// Whether apply_to_lists() gives a value for all arguments.
bool is_total_on_lists(Op op);
/// Whether its value is the same for each order of a list's members.
bool sees_members_only(Op op);

/// apply_to_lists(), with the last few sums, extremes and the like of long lists remembered. Without that,
/// `count x in h: x == max(h)` would take a pass over the list for each member.
class ListFunctions {
 public:
  std::optional<Integer> apply(Op op, Arguments args, Budget& budget);

 private:
  struct Known {
    Op op;
    List list;  // Kept, so that no other list can take its address.
    std::optional<Integer> value;
  };

  std::vector<Known> recent_;
};

/// Spends the work of making a list of this length, and throws LimitReached if it would be too long, or not fit.
void pay_for_list(const Integer& length, Budget& budget);

}  // namespace gameproof::evaluator
