// A game or a recursive def as a transition system: what termination is proved about.
#pragma once

#include "smt/instantiation/refutations.hpp"
#include "smt/theory/sites.hpp"
#include "smt/theory/wording.hpp"

namespace gameproof::smt {

/// A move to one of its heaps, or a recursive call.
struct Transition {
  const Move* move = nullptr;  // Null for a call.
  Span span;
  Terms parameters;  // Of the move, in terms of the unknowns.
  Terms unknowns;    // Constants; transitions share those of the same name.
  Term condition;    // It includes that the source and the target are in the domain.
  Terms target;
  Terms scores;  // What the move gains, if it has `scores`.

  /// All that tells its options apart.
  Terms effects() const { return concatenated(target, scores); }
};

class System {
 public:
  System(Workspace& workspace, Declaration declaration);

  Workspace& workspace() const { return workspace_; }
  Theory& theory() const { return workspace_.theory; }
  TermStore& store() const { return workspace_.theory.store(); }
  Declaration declaration() const { return declaration_; }
  const Head& head() const { return theory().module().head(declaration_); }
  bool is_game() const { return declaration_.kind == Declaration::Kind::Game; }
  const Wording& wording() const { return wording_; }

  /// The givens, and then the coordinates or arguments.
  const Terms& state() const { return state_; }
  /// Of a state, all but the givens, which no transition changes, and the player to move.
  Terms coordinates(const Terms& state) const { return coordinates_of(theory().module(), declaration_, state); }
  Terms coordinates() const { return coordinates(state_); }
  /// Its place in the state, in a game with players.
  std::optional<std::size_t> mover_place() const;
  const std::vector<Transition>& transitions() const { return transitions_; }
  /// Their variables are constants here. Those of a def are its own calls, among others.
  const std::vector<Site>& sites() const { return sites_; }

  /// The goal's constants are the state, and then the others that it mentions.
  Problem problem(std::string name, Term goal) const;
  /// For each transition, that it is taken and does not lower the measure.
  Terms failures_to_lower(const Terms& measure) const;
  /// Whether it is shown that the goal cannot hold.
  bool is_impossible(Term goal) const;

 private:
  Terms unknowns_for(const Terms& variables);
  void read_game(GameId id);
  void read_definition(DefinitionId id);
  void make_sites_ground();

  Workspace& workspace_;
  Declaration declaration_;
  Wording wording_;
  Terms state_;
  std::map<std::string, Term> unknowns_;
  std::vector<Transition> transitions_;
  std::vector<Site> sites_;
};

/// How far the defs and built-ins in a rule are unfolded.
inline constexpr std::size_t well_formedness_level = 2;

}  // namespace gameproof::smt
