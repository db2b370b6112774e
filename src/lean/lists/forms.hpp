// Other ways to write a formula or a list, which are the same to Lean by definition.
#pragma once

#include <optional>

#include "lean/lists/workspace.hpp"

namespace gameproof::lean::summaries {

inline ExprPtr denied(const ExprPtr& formula) { return make(Op::Not, {formula}); }
inline ExprPtr is_at_least(const ExprPtr& term, int least) { return make(Op::LessEqual, {make_number(least), term}); }
/// Unlike the list prover's, it never simplifies.
ExprPtr one_if(const ExprPtr& condition);
/// Each premise implies what follows it.
ExprPtr implied_by(const Exprs& premises, ExprPtr conclusion);

/// A conjunction or disjunction without its first part.
ExprPtr after_first(const Expr& node);
/// A sum, product or concatenation without its last part.
ExprPtr before_last(const Expr& node);

/// One for each variable that is not signed.
Exprs ranges_of(Terms& terms, const std::vector<Variable>& variables, const Exprs& values);
/// Those, and the `where` if there is one.
Exprs conditions_of(Workspace& workspace, const Head& head, const Exprs& values);
/// What stands after the variables of a `∀` or `∃`, at these values.
ExprPtr matrix_of(Terms& terms, const Expr& binder, const Exprs& values);

/// The members that are written out, and the other lists between them, from left to right.
Exprs pieces_of(const ExprPtr& list);
ExprPtr from_pieces(const Exprs& pieces);
/// The first member and the rest, if that member is written out.
std::optional<std::pair<ExprPtr, ExprPtr>> head_and_tail(const ExprPtr& list);

/// With each `tail` and each member worked out that is plain to see, sums over a list as `sum([...])`, and several
/// heaps as a list wherever the integer provers cannot be asked about them.
ExprPtr reduced(Workspace& workspace, const ExprPtr& expr);

}  // namespace gameproof::lean::summaries
