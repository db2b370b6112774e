// Claims about a game, read as the positions at which they rule out each outcome.
#pragma once

#include <array>
#include <vector>

#include "endless/arena.hpp"

namespace gameproof::endless {

/// Formulas in the arena's position.
class Statement {
 public:
  ExprPtr excludes(Outcome outcome) const;
  /// Where it rules out a draw and the opposite outcome. Requires a win or a loss.
  ExprPtr requires_outcome(Outcome outcome) const;
  void exclude(Outcome outcome, const ExprPtr& where);
  /// Requires a win or a loss.
  void require(Outcome outcome, const ExprPtr& where);

 private:
  // By outcome. They are kept apart so that the formulas stay short.
  std::array<ExprPtr, 3> excluded_ = {make_truth(false), make_truth(false), make_truth(false)};
  std::array<ExprPtr, 2> required_ = {make_truth(false), make_truth(false)};
};

/// A formula holds, for all values of its variables, just if its statement is right and its remainders hold.
struct Reading {
  Statement statement;
  Exprs remainders;      // They ask for no outcome of the game.
  Exprs subject;         // The coordinates of the first position that it asks about.
  bool is_whole = true;  // False if a part was left out, since it asks about several positions at once.
};

/// Requires a formula whose defs are written out.
Reading read(const Arena& arena, const ExprPtr& formula);

/// What the endings and the latest facts say. Those facts are added to `used`.
Statement known_outcomes(const Arena& arena, std::vector<ClaimId>& used);

}  // namespace gameproof::endless
