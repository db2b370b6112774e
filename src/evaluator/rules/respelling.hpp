// Gives the ways in which people write one move a common form, so that its speed does not depend on its spelling.
#pragma once

#include "evaluator/rules/rulebook.hpp"

namespace gameproof::evaluator {

/// Moves without an If in their targets, which together have the route's options and scores at each position in
/// `playing`. Their parameters are not the user's. Empty if there is nothing to gain, or a guard or a target may be
/// undefined. Requires rules without lists.
std::optional<std::vector<Move>> respell(Analysis& symbolic, const Route& route, const Box& playing);

}  // namespace gameproof::evaluator
