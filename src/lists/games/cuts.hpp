// The moves of a position as formulas without variables of their own, for a proof that one of them is good.
#pragma once

#include <functional>

#include "lists/summaries/session.hpp"
#include "lists/terms/rules.hpp"

namespace gameproof::lists {

/// That a move is good with terms guessed for some of its parameters.
struct GuessedMove {
  ExprPtr is_good;
  ExprPtr choice;  // The guesses, as equations.
};

/// A list as windows of neighbouring members, with any list before, between and after them: `l ++ [x, y] ++ r`.
/// The cut without windows stands for the moves that need none.
struct Cut {
  ExprPtr list;
  std::vector<std::size_t> widths;
  Exprs gaps;
  Exprs members;
  Exprs good_moves;  // Each says that some move here is good, and any parameters are left to a quantifier.
  std::vector<GuessedMove> guesses;
  std::vector<std::string> names;  // Of the moves.

  Exprs variables() const;
  /// The list in terms of those.
  ExprPtr whole() const;
};

/// What a move's target, and what it scores, must be like.
using Goal = std::function<ExprPtr(const Exprs& target, const ExprPtr& score)>;

/// The first has no windows. `hints` are integer terms that a good move may depend on.
std::vector<Cut> cuts_of(Session& session, const GameRules& game, const Exprs& position, const Goal& goal,
                         const Exprs& hints);

}  // namespace gameproof::lists
