// Claims about the shortest play, the longest play or the score of one position of a game with lists.
#pragma once

#include <optional>

#include "lean/lists/workspace.hpp"

namespace gameproof::lean::summaries {

/// That the formula holds if it asks about a position. Empty unless it asks for just one such value, at coordinates
/// that are variables. `ranges` are those of the claim's variables. Throws NoProof.
std::optional<Fact> by_best_move(Workspace& workspace, const ExprPtr& formula, const Facts& ranges);

}  // namespace gameproof::lean::summaries
