// When a statement can show an expression just as the user wrote it.
#pragma once

#include <string>
#include <vector>

#include "core/expr.hpp"

namespace gameproof::lean {

/// Whether it has a written form that can stand among these variables, and that Lean unfolds to the lowered one.
/// That is so for `let`, givens, players and bases. It is not so for a root, since Lean has no real numbers of its own;
/// for a table that became cases; or for a `let` whose value is regrouped into a longer sum.
bool is_same_as_written(const Expr& expr, const std::vector<std::string>& variables);

/// For a formula that is put together from parts of others, where their names may mean something else.
ExprPtr without_written_forms(const ExprPtr& expr);

}  // namespace gameproof::lean
