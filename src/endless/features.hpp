// The terms of which a rank is made. Each is in the arena's position, and is never negative.
#pragma once

#include "endless/demands.hpp"

namespace gameproof::endless {

/// The sizes of the coordinates, and sums of them. The simplest come first.
Exprs plain_features(const Arena& arena);

/// Those, and what the rules and `members` suggest: distances, gaps in comparisons, quotients and tests.
Exprs rich_features(const Arena& arena, const ExprPtr& members);

/// The `features`, and each of them for one player only, or on one side of a comparison of coordinates.
Exprs piecewise_features(const Arena& arena, const Exprs& features);

/// The remoteness of the few positions that are nearest to the end, and a greater constant elsewhere. It orders a
/// start that follows no pattern. Null if the evaluator knows none.
ExprPtr table_feature(const Arena& arena, const std::vector<Values>& positions);

}  // namespace gameproof::endless
