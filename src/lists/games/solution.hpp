// Claims about who wins a game with lists, by induction along the moves.
#pragma once

#include "lists/games/statement.hpp"

namespace gameproof::lists {

/// Claims often leave out the positions at the end of play. This adds what can be proved of such positions.
Argument add_endings(Session& session, const Statement& statement, std::vector<Statement>& known);

/// Shows an expanded formula, which is defined everywhere, and asks about one position whose coordinates are variables.
/// Throws NoProof.
Argument show_by_induction(Session& session, const ExprPtr& formula);

}  // namespace gameproof::lists
