// Ground instantiation: a goal, and true statements about the terms that it leads to.
//
// Nothing is asserted for all values. Each level unfolds the equations one move further from the goal, and matches
// the facts and the hypothesis with the calls that appear.
#pragma once

#include <map>
#include <set>

#include "smt/instantiation/matching.hpp"
#include "smt/instantiation/triggers.hpp"
#include "smt/theory/lemmas.hpp"

namespace gameproof::smt {

/// Pairs of coordinates whose exchange keeps a game the same, as steps of a sorting network.
using Exchanges = std::vector<std::pair<std::size_t, std::size_t>>;

/// Is there a value of the constants at which the goal holds?
struct Problem {
  std::string name;  // For the trace.
  Terms constants;
  Term goal;
  std::vector<Universal> universals;
  std::map<GameId, Exchanges> symmetries;
  Terms givens;                  // If set, remainders by terms in these constants are treated as periods.hpp describes.
  const Hints* hints = nullptr;  // If set, the constants are the variables of their claim.
  bool is_by_residues = false;   // The equations are told in cases, as theory/residues.hpp describes.
  bool has_triggers = false;     // The facts are also matched as triggers.hpp describes.
  bool by_divisibility = false;  // Number theory is brought in, as divisibility.hpp describes.
  bool is_lean = false;          // Each unknown is dear, so Grundy values are not related to outcomes without need.
};

class Grounding {
 public:
  Grounding(Theory& theory, const Problem& problem) : theory_(theory), problem_(problem) {}

  /// Starts with level 0, which unfolds no game. False if the level added nothing.
  bool deepen();
  std::size_t level() const { return level_; }
  /// With all that its new terms bring at this level. False if it is not new.
  bool add(Instance instance);
  /// Whether the instances have become too many to go on.
  bool is_full() const;

  const Instances& instances() const { return instances_; }
  /// The ground applications, products, sums and quantifiers, in order of appearance.
  const Terms& atoms() const { return atoms_; }
  /// What the universals and symmetries say of a call, which may have variables.
  Term known_about(Term user_call) const;

 private:
  /// How far a term is from the goal: in moves, and then in steps of recursion.
  struct Distance {
    std::size_t moves = 0;
    std::size_t calls = 0;
  };
  struct Entry {
    Distance distance;
    bool is_mirror = false;
    bool is_introduced = false;
    bool is_unfolded = false;
    bool is_matched = false;
  };
  struct Deferred {
    Instance instance;
    Distance distance;
  };

  bool assert_at(Instance instance, Distance distance);
  void assert_all(Instances instances, Distance distance);
  void scan(Term term, Distance distance);
  void saturate();
  void introduce(Term atom, Distance distance);
  void relate_to_outcome(Term game_call, Distance distance);
  void add_length_order(Term remoteness_call, Distance distance);
  void relate_to_goal(Term remainder, Distance distance);
  void relate_digits(Term digit);
  void add_triggered_instances(Term atom, Distance distance);
  bool is_within_reach(Term atom, Distance distance) const;
  bool needs_only_compared_values(GameId game) const;
  Term equation_of(Term user_call) const;
  void unfold(Term atom, Distance distance);
  void offer(const Universal& universal, const Match& found, Term target, Distance distance);
  void add_unmatched_instances();
  void add_compared_values(Term grundy_call, Distance distance);
  std::optional<Term> mirror(Term game_call) const;

  Theory& theory_;
  const Problem& problem_;
  std::size_t level_ = 0;
  bool has_started_ = false;
  bool is_about_last_moves_ = false;
  std::set<GameId> valued_games_;  // Those whose Grundy values the goal or a universal mentions.
  bool needs_outcomes_ = true;     // Whether each Grundy value brings the outcome of its position.
  std::optional<Triggers> triggers_;
  Terms digits_;
  Instances instances_;
  std::vector<Deferred> deferred_;
  TermSet asserted_;
  TermSet scanned_;
  Terms atoms_;
  TermMap<Entry> entries_;
};

}  // namespace gameproof::smt
