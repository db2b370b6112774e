// What folds say of the terms that are no folds: a member at a place, a member of a sorted list, and a `mex`.
#pragma once

#include "lean/lists/workspace.hpp"

namespace gameproof::lean::summaries {

/// For such terms in the facts, if they have no bound variable.
Facts facts_about_members(Workspace& workspace, const Facts& facts);

}  // namespace gameproof::lean::summaries
