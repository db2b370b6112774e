// The equation of a length of play, or of a score: a position's value is the best that its moves offer, or else 0.
//
// Where every play ends it has one solution. That of remoteness has only one with endless play too, given the true
// outcomes: a solution bounds the number of moves that the winner needs, and the true value bounds it in turn.
#pragma once

#include "automata/games/rules.hpp"
#include "automata/logic/optimum.hpp"

namespace gameproof::automata {

/// A graph here relates positions to values, whose code is on the tracks after the position's.
class OptimumEquation {
 public:
  /// Remoteness requires the game's true outcomes, and the other kinds ignore them. Only `shortest` and `longest`
  /// allow split heaps, and not in the coding by powers.
  OptimumEquation(Rules& rules, ValueKind kind, Coding coding, Outcomes outcomes);

  ValueKind kind() const { return kind_; }
  Coding coding() const { return coding_; }
  /// The positions that have a value.
  const Dfa& domain() const { return domain_; }
  const Tracks& value_tracks() const { return value_tracks_; }

  /// Each position with the least of its values, if there is a least.
  Dfa least(const Dfa& graph) { return extreme(graph, 1); }
  /// What the equation gives to the members of `from`, where `graph` has the values of their options.
  Dfa right_side(const Dfa& from, const Dfa& graph);
  /// The members of `open` whose right side asks about no member of it. Requires no split heaps.
  Dfa independent_part(const Dfa& open);
  /// The positions at which `graph` does not give exactly one value, that of the right side.
  Dfa faults(const Dfa& graph);

 private:
  Dfa greatest(const Dfa& graph) { return extreme(graph, -1); }
  Dfa extreme(const Dfa& graph, int sign);
  Dfa offers(const Dfa& sources, const Dfa& graph);
  Dfa offers_of(const Step& step, const Dfa& graph);
  Linear held_from(Track first) const;

  Rules& rules_;
  Algebra& algebra_ = rules_.theory().algebra;
  ValueKind kind_;
  Coding coding_;
  Outcomes outcomes_;
  Dfa domain_;
  Tracks value_tracks_;
};

}  // namespace gameproof::automata
