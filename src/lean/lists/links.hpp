// What the moves of the positions in a formula say of them, without an induction.
#pragma once

#include "lean/lists/workspace.hpp"

namespace gameproof::lean::summaries {

/// What `legal` means; that no move joins two losers, or two positions of one Grundy value; and that a Grundy value is
/// at most the number of options. Throws NoProof.
Facts facts_about_moves(Workspace& workspace, const ExprPtr& formula);

}  // namespace gameproof::lean::summaries
