// Using proved claims that E-matching on calls does not reach: those on legal moves, on products, and on defs with
// quantifiers, and those that name a witness for the goal. Any values give a true instance, so nothing here is trusted.
#pragma once

#include "smt/instantiation/matching.hpp"
#include "smt/theory/lemmas.hpp"

namespace gameproof::smt {

/// Whether Triggers might use the fact, for this goal, in a way that match() would not.
bool has_further_triggers(Theory& theory, const Universal& fact, Term goal);

class Triggers {
 public:
  /// Passes over a hypothesis. Variables that no trigger fixes take values from `spare`.
  Triggers(Theory& theory, const std::vector<Universal>& universals, Terms spare);

  /// Instances that speak of the atom. `atoms` may fix the variables that it leaves open.
  Instances for_atom(Term atom, const Terms& atoms);
  /// Instances that speak of the moves that an instance of the rules mentions.
  Instances for_moves(const Instance& instance);
  /// The quantifier at the terms that the facts speak of, with the facts there.
  Instances for_witnesses(Term quantifier);

 private:
  struct Fact {
    Universal universal;
    Terms atoms;
    std::vector<std::pair<GameId, Terms>> moves;  // The source of each `legal`, followed by its target.
  };

  void add(const Fact& fact, const Terms& values, Instances& found, Term target = {});

  Terms spare_;
  std::vector<Fact> facts_;
  TermMap<Term> sources_;  // For a quantifier over moves, the call whose moves they are.
  TermSet formulas_;
};

}  // namespace gameproof::smt
