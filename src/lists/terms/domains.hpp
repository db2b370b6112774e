// Where terms are defined, and under which conditions they are reached.
#pragma once

#include <functional>

#include "core/module.hpp"
#include "lists/terms/terms.hpp"

namespace gameproof::lists {

/// What the node itself asks of its arguments. For a call, that is only the def's declared range.
ExprPtr domain_of(const Module& module, Terms& terms, const Expr& node);

/// The same formula with a guard on each integer operator that needs one, so that the engines find it defined.
ExprPtr guarded(const Module& module, Terms& terms, const ExprPtr& formula);

/// Calls `visit` at each node, after its arguments, with conditions that hold whenever evaluation gets there. Bound
/// variables are free in those. The bodies of defs that are not recursive are visited at their arguments.
using Visitor = std::function<void(const ExprPtr& node, const Exprs& path)>;
void for_each_reached(const Module& module, Terms& terms, const ExprPtr& expr, const Exprs& path, const Visitor& visit);

/// Whether a `count`, `sum` or comprehension evidently ranges over finitely many values.
bool has_finite_range(Terms& terms, const Expr& quantifier);

}  // namespace gameproof::lists
