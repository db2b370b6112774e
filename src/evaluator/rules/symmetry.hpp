// Shows from the form of the rules that some coordinates can be exchanged.
#pragma once

#include "evaluator/rules/rulebook.hpp"

namespace gameproof::evaluator {

/// Groups within which any reordering keeps a position's ending, and its options with their scores, apart from such
/// reorderings of them. So it keeps every value. Absence shows nothing. Requires a well-formed game without lists.
CoordinateGroups exchangeable_coordinates(Simplifier& simplifier, const Game& game, const Rules& rules,
                                          const std::vector<Route>& routes);

}  // namespace gameproof::evaluator
