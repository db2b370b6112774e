// The forcing lemma, which shows that positions win or lose in finitely many moves.
#pragma once

#include <optional>

#include "endless/statement.hpp"

namespace gameproof::endless {

struct Forcing {
  Argument argument;
  std::optional<Exprs> rank;  // Empty if one move reaches a known outcome.
};

/// Shows that the `members` have the outcome, a win or a loss. Throws NoProof.
///
/// The lemma: suppose that from each member the winner can force, within two moves, a position whose outcome is known
/// to favour the winner, or a member of lower rank. Then every member has the outcome, by induction on the rank.
Forcing show_outcome(const Arena& arena, Outcome outcome, const ExprPtr& members, const Statement& known);

}  // namespace gameproof::endless
