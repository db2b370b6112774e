// Claims about lists that ask about no list game.
#pragma once

#include "lists/summaries/session.hpp"

namespace gameproof::lists {

/// Shows an expanded formula for all values: from its folds, then with earlier claims, then by induction on one of its
/// lists. Throws NoProof, with the reason of the first attempt.
Argument show_formula(Session& session, const ExprPtr& formula);

}  // namespace gameproof::lists
