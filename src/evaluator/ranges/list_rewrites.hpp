// The simplifier's rewrites of folds, and of quantifiers over the places of a list. The arguments are simplified.
#pragma once

#include "core/expr.hpp"

namespace gameproof::evaluator {

/// `forall y in l ++ [x - k] ++ r: y >= 0` as a condition for each piece, of which only `x - k >= 0` needs narrowing.
/// Null for any other fold, and where `and` could stop before an undefined term.
ExprPtr piece_by_piece(const Expr& fold);

/// `forall i where i < len(h): h[i] >= 1` as a fold, which narrows lists of any length. Any other quantifier stays,
/// with a mark on each `h[i]` that its `where` keeps from the end of the list.
ExprPtr through_places(const Expr& quantifier);
/// Whether an Index has that mark.
bool is_below_length(const Expr& index);

}  // namespace gameproof::evaluator
