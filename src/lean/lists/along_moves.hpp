// Claims about who wins one position of a game with lists, or about its Grundy value, by induction along the moves.
#pragma once

#include "lean/lists/workspace.hpp"
#include "lists/games/statement.hpp"

namespace gameproof::lean::summaries {

/// That the statement is right at its position. `ranges` are those of the claim's variables. Throws NoProof.
Fact by_induction_along_moves(Workspace& workspace, const lists::Statement& statement, const Facts& ranges);

}  // namespace gameproof::lean::summaries
