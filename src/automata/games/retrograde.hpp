// Retrograde analysis on whole sets of positions, in a game with draws.
//
// Each inference follows from the game's equation, which the true outcomes obey with endless play too. So if what was
// ruled out at the start is ruled out rightly, all that follows is as well.
#pragma once

#include "automata/games/statements.hpp"

namespace gameproof::automata {

/// For each position, the outcomes that it may still have.
class PossibleOutcomes {
 public:
  /// Requires exclusions for all three outcomes, and no split heaps.
  PossibleOutcomes(Rules& rules, Exclusions exclusions);

  /// Whether each position may have some outcome.
  bool is_consistent();
  /// The positions that may have several.
  Dfa open();
  /// Those whose other outcomes are ruled out.
  Dfa sure(Outcome outcome);

  /// Settles the open positions that have no move.
  void settle_ends();
  /// Rules out what the options of the open positions forbid. False if that is nothing. Requires settled ends.
  bool go_back_one_move();

 private:
  Dfa& excluded(Outcome outcome) { return exclusions_[exclusion_of(outcome)]; }
  Dfa possible(Outcome outcome) { return algebra_.minus(rules_.positions(), excluded(outcome)); }
  void rule_out(Outcome outcome, const Dfa& positions);
  void settle(Outcome outcome, const Dfa& positions);

  Rules& rules_;
  Algebra& algebra_ = rules_.theory().algebra;
  Exclusions exclusions_;
};

}  // namespace gameproof::automata
