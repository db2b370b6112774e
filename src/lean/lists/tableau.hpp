// Takes formulas about lists apart, until their summaries contradict one another.
#pragma once

#include "lean/lists/instances.hpp"

namespace gameproof::lean::summaries {

struct Problem {
  Facts facts;  // Each may guard those after it.
  std::vector<Guess> guesses;
  /// Whether the values that are said to exist are a guess too, as when a move is answered by the same move.
  bool repeats = false;
};

/// A proof of `False`. Throws NoProof.
std::string refute(Workspace& workspace, Problem problem);
/// A proof of the goal, to stand where Lean expects one. The `later` facts are read after it. Throws NoProof.
std::string show(Workspace& workspace, Facts facts, const ExprPtr& goal, const Facts& later = {});

}  // namespace gameproof::lean::summaries
