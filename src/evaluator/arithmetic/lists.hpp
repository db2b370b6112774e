// The meaning of the functions that take or give lists. Lists come and go boxed.
#pragma once

#include <optional>
#include <string>

#include "core/list.hpp"
#include "evaluator/arithmetic/operators.hpp"

namespace gameproof::evaluator {

/// Of an operator whose role is ListFunction. Empty where it is undefined. Spends work by the length of the lists.
std::optional<Integer> apply_to_lists(Op op, Arguments args, Budget& budget);
/// Why apply_to_lists() gave nothing, as a clause.
std::string describe_list_gap(Op op, Arguments args);
/// Whether apply_to_lists() gives a value for all arguments.
bool is_total_on_lists(Op op);

/// Spends the work of making a list of this length, and throws LimitReached if it would be too long, or not fit.
void pay_for_list(const Integer& length, Budget& budget);

}  // namespace gameproof::evaluator
