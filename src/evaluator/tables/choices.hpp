// Takes a move apart at a choice in its guards or its target, so that each case can have a shape of its own.
#pragma once

#include <vector>

#include "core/expr.hpp"
#include "evaluator/tables/condition.hpp"

namespace gameproof::evaluator::tables {

/// One branch of a move. The variables are the coordinates, then the parameters.
struct Way {
  std::vector<Variable> variables;
  Exprs guards;
  ExprPtr target;
  std::size_t first_open = 0;  // The coordinates before it need not be tried value by value.
};

/// Ways that together have its options, and each of its faults. None if there is no choice to be made: an `if`, `min`,
/// `max` or `abs` in the target, or an `if` or `or` in a guard that ties a parameter to the position.
std::vector<Way> split_at_choice(const Way& way, std::size_t coordinates);
/// The way where a coordinate has this value, with nothing that depends on it but the test for that. Requires a target
/// of one position.
Way at_coordinate(const Way& way, std::size_t slot, const Integer& value);
/// Conditions of which one holds just where the guard does. A test such as `even(n - k)`, which ties a parameter to a
/// coordinate, is gone from them if its modulus is small: each is for one remainder of the coordinate.
std::vector<Condition> split_by_remainders(const Condition& guard, std::size_t coordinates);

}  // namespace gameproof::evaluator::tables
