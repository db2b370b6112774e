// Guesses for which heap to play in.
#pragma once

#include "lists/games/cuts.hpp"

namespace gameproof::lists {

/// Conditions on one member of a list and its place. They may mention the whole position too.
struct Selectors {
  ExprPtr member;
  ExprPtr place;
  Exprs conditions;  // The likeliest first.
  Exprs cases;       // Conditions on the position alone.
};

/// From the folds of `list` in these formulas, and the usual suspects: a largest heap, a smallest, one that is not
/// empty.
Selectors selectors_for(Session& session, const ExprPtr& list, const Exprs& formulas, const Exprs& hints);

/// Which member of a cut a selector speaks of: one of a single window, or else the first of each window.
struct Selection {
  std::size_t offset = 0;
  ExprPtr condition;
};

/// That the members of the cut are selected.
ExprPtr is_selected(Terms& terms, const Cut& cut, const Selectors& selectors, const Selection& selection);
/// A condition on the whole list under which it can be cut so that is_selected() holds. Null if there is none.
ExprPtr can_select(Terms& terms, const Cut& cut, const Selectors& selectors, const Selection& selection);

}  // namespace gameproof::lists
