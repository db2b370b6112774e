// Guesses the hints that a proof may need: winning moves, moves to each Grundy value, and terms for `exists`.
// They are fitted to values, and so are not trusted. A wrong hint only fails to help.
#pragma once

#include <vector>

#include "discovery/witnesses/strategies.hpp"

namespace gameproof::discovery {

struct GuessedHints {
  std::vector<GuessedStrategy> strategies;
  Exprs witnesses;

  /// `claim` is the one that they were guessed for.
  Hints hints(ClaimId claim) const;
  bool empty() const { return strategies.empty() && witnesses.empty(); }
  /// Whether there are some, and no strategy has gaps that matter.
  bool is_complete() const;
};

/// Whether the claim has an `exists` without a constant range, or asks about a game with a move whose parameters have
/// too many values to write out. It takes next to no work.
bool may_need_witnesses(Subject& subject);
/// Whether the claim, or a def or game that it uses, multiplies or divides variables, or speaks of roots or primes.
bool is_nonlinear(const Module& module, const Claim& claim);

/// `lemmas` are proved claims. If the work runs out, it gives what it has by then.
GuessedHints guess_hints(Subject& subject, const std::vector<ClaimId>& lemmas);

/// The queries that a strategy may be about: the outcome or Grundy value of one position, outside any quantifier.
Exprs positions_asked_about(const Subject& subject);

}  // namespace gameproof::discovery
