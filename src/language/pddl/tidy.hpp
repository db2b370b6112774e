// Conditions as a person would write them. Each keeps its value wherever the plain form has one.
#pragma once

#include <cstddef>
#include <vector>

#include "core/expr.hpp"

namespace gameproof::language::pddl {

/// PDDL's `and` has no order, so remainders by a variable come last, where the other parts guard them.
ExprPtr all_of(Exprs parts, Span span);
/// Writes `k == 1 or k == 3` as `k in {1, 3}`.
ExprPtr any_of(const Exprs& parts, Span span);
/// Moves the bounds on the variables into the `where` part.
ExprPtr quantify(Op op, std::size_t first_slot, std::vector<Variable> bound, const ExprPtr& body, Span span);

/// Marks the variables from `first_slot` on as natural where `condition` plainly keeps them from being negative.
void find_naturals(const Expr& condition, std::size_t first_slot, std::vector<Variable>& scope);
/// Drops `x >= 0` for a natural x, and writes `k >= 1 and k <= 3` as `1 <= k <= 3`.
ExprPtr simplify_bounds(const ExprPtr& condition, const std::vector<Variable>& scope);

}  // namespace gameproof::language::pddl
