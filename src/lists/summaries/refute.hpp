// Shows that formulas about lists cannot all hold.
#pragma once

#include "lists/summaries/session.hpp"

namespace gameproof::lists {

/// Their free variables take any values in their ranges. Throws NoProof.
Argument refute(Session& session, const Exprs& hypotheses);

/// The same under a heading. There are no lines at all where it is evident.
Argument refute(Session& session, const Exprs& hypotheses, ProofStep heading);

/// Lets the recursive defs in the formulas be unfolded, as far as they are shown to be defined on their whole range.
Argument show_definitions_total(Session& session, const Exprs& formulas);

/// Shows that wherever `path` holds, evaluation of `formula` reaches nothing undefined. Throws NoProof.
Argument show_defined(Session& session, const ExprPtr& formula, const Exprs& path);

}  // namespace gameproof::lists
