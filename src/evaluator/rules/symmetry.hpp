// Shows from the form of the rules that some coordinates can be exchanged.
#pragma once

#include "evaluator/rules/rulebook.hpp"

namespace gameproof::evaluator {

/// Groups within which any reordering keeps a position's ending, and its options with their scores, apart from such
/// reorderings of them. So it keeps every value. Absence shows nothing. Requires a well-formed game without lists.
CoordinateGroups exchangeable_coordinates(Simplifier& simplifier, const Game& game, const Rules& rules,
                                          const std::vector<Route>& routes);
/// A target that differs only in its order within the groups, with each term at the place of the coordinate that it is
/// made from, where that is plain: `(b - k, a)` gives `(a, b - k)`, as does `(min(a, b - k), max(a, b - k))`.
Exprs lined_up(Exprs target, const CoordinateGroups& groups);

}  // namespace gameproof::evaluator
