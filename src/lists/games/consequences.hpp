// Claims about a game with lists that need no induction.
#pragma once

#include "lists/summaries/session.hpp"

namespace gameproof::lists {

/// Shows an expanded formula, which is defined everywhere, from what the facts say of the positions that it asks about,
/// and from the moves between those. Throws NoProof.
Argument show_from_facts(Session& session, const ExprPtr& formula);

}  // namespace gameproof::lists
