// Claims about who wins a game with lists.
#pragma once

#include "lists/summaries/session.hpp"

namespace gameproof::lists {

/// Whether the expanded formula asks a question that the integer provers cannot be asked.
bool asks_about_list_games(Session& session, const ExprPtr& formula);

/// Shows an expanded formula, which is defined everywhere, from what the facts say of the positions that it asks about.
/// Throws NoProof.
Argument show_from_facts(Session& session, const ExprPtr& formula);

/// The same by induction along the moves, if it asks about one position whose coordinates are variables.
Argument show_by_induction(Session& session, const ExprPtr& formula);

}  // namespace gameproof::lists
