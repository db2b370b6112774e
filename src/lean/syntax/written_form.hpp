// When a statement can show an expression just as the user wrote it.
#pragma once

#include <string>
#include <vector>

#include "core/expr.hpp"

namespace gameproof::lean {

/// Whether lowering has made it something that Lean does not unfold the written form to. That is so for a root, since
/// Lean has no real numbers of its own; for a table that became cases; and for a few `let`s, such as one whose value is
/// regrouped into a longer sum. It is not so for any other `let`, or for givens, players and bases.
bool is_rewritten(const Expr& expr);
/// Whether it is not rewritten, and has a written form that can stand among these variables.
bool is_same_as_written(const Expr& expr, const std::vector<std::string>& variables);

/// For a formula that is put together from parts of others, where their names may mean something else.
ExprPtr without_written_forms(const ExprPtr& expr);

}  // namespace gameproof::lean
