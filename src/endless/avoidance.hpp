// The avoidance lemma, which shows that positions do not win, or do not lose. It needs no rank.
#pragma once

#include "endless/plan.hpp"
#include "endless/statement.hpp"

namespace gameproof::endless {

struct Avoidance {
  Argument argument;
  AvoidedSet set;  // In the arena's position.
};

/// Shows that no position has the outcome, a win or a loss, where `claimed` rules that out. That counts only together
/// with the same for the opposite outcome. Throws NoProof.
///
/// The lemma: suppose that no such outcome could be forced if the statement were right one and two moves on. Then it is
/// right: an exception with the least remoteness would be forced through positions that are no exceptions.
Avoidance show_avoided(const Arena& arena, Outcome outcome, const Statement& claimed, const Statement& known);

}  // namespace gameproof::endless
