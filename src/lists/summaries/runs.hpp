// Counterexamples that only long lists show.
#pragma once

#include "lists/summaries/session.hpp"

namespace gameproof::lists {

/// Values at which the expanded formula is suspected to fail, with each list a few runs of equal members. The folds of
/// a run are terms in its member and its length, so the provers can choose both. Empty if none was found.
Values suspect_runs(Session& session, const ExprPtr& formula, const Exprs& variables);

}  // namespace gameproof::lists
