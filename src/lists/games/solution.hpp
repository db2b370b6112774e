// Claims about who wins a game with lists, by induction along the moves.
#pragma once

#include "lists/summaries/session.hpp"

namespace gameproof::lists {

/// Shows an expanded formula, which is defined everywhere, and asks about one position whose coordinates are variables.
/// Throws NoProof.
Argument show_by_induction(Session& session, const ExprPtr& formula);

}  // namespace gameproof::lists
