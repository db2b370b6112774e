// What is known of the positions and the calls that a formula asks about.
#pragma once

#include "lean/lists/workspace.hpp"

namespace gameproof::lean::summaries {

/// The questions and the calls that need lists, and have no bound variable.
Exprs questions_in(Workspace& workspace, const Exprs& formulas);

/// The game that a Tuple or a HeapList is a position of, in Lean.
std::string game_of(Workspace& workspace, GameId game, const Expr& position);
/// That it is a position there.
ExprPtr is_position_of(Workspace& workspace, GameId game, const Expr& position);

/// The earlier claims about lists, at the formula's questions and calls. Those that have neither are taken at the
/// variables of the same names.
Facts earlier_claims_for(Workspace& workspace, const ExprPtr& formula);

/// The Sprague-Grundy theorem, that lengths of play add up, and that whoever does not win loses.
Facts theory_for(Workspace& workspace, const Exprs& formulas);

}  // namespace gameproof::lean::summaries
