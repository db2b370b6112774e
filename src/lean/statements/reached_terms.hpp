// A walk over an expression that keeps the guards on the way to each of its parts.
#pragma once

#include <functional>
#include <vector>

#include "core/expr.hpp"

namespace gameproof::lean {

/// A condition on one node, among these variables; null for none.
using NodeCondition = std::function<ExprPtr(const Expr& node, const std::vector<Variable>& scope)>;

/// That each node which is reached meets its condition. Each part of the result guards those after it.
ExprPtr wherever_reached(const ExprPtr& expr, std::vector<Variable> scope, const NodeCondition& condition);
/// That some node which is reached meets its condition.
ExprPtr somewhere_reached(const ExprPtr& expr, std::vector<Variable> scope, const NodeCondition& condition);

/// What must hold of the earlier arguments for this one to be reached.
ExprPtr guard_of(const Expr& expr, std::size_t argument);
/// `guard implies condition`, unless one of them is `true`.
ExprPtr under_guard(const ExprPtr& guard, const ExprPtr& condition);

}  // namespace gameproof::lean
