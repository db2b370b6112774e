// A game at one position: its moves as a formula, and proofs that one of them is good.
// What speaks of the coordinates as variables requires that they are.
#pragma once

#include "lean/lists/tableau.hpp"
#include "lists/games/strategy.hpp"

namespace gameproof::lean::summaries {

/// What a move's target should be like, at its givens and coordinates.
using Aim = std::function<ExprPtr(const Exprs& target)>;

class Board {
 public:
  /// `position` has the givens too.
  Board(Workspace& workspace, const lists::GameRules& rules, Exprs position);

  const lists::GameRules& rules() const { return rules_; }
  const Exprs& coordinates() const { return coordinates_; }
  /// The game, and the position, in Lean.
  const std::string& game() const { return game_; }
  std::string position() const;
  ExprPtr is_position() const;
  ExprPtr question(Op op) const;
  /// What a term in the coordinates is at a target.
  ExprPtr at(const ExprPtr& term, const Exprs& target) const;

  /// A proof that the game has it.
  std::string property(GameDemand::Property wanted) const;
  /// What holds at any position of an induction: that it is one, and the ranges of the other variables.
  Facts around(const Facts& ranges, const std::string& is_position) const;
  /// The ranges of variables that stand for the coordinates, where a position need not meet them.
  ExprPtr further_ranges(const Exprs& variables) const;

  /// A term in the coordinates, as a function of the position and then of any further variables.
  std::string function(const ExprPtr& term, const Exprs& further = {}) const {
    return function(coordinates_, term, further);
  }
  /// As a function of the target and the gain.
  std::string function(const lists::Goal& aim) const;
  /// `fun position hypotheses => proof`.
  std::string at_any_position(const std::vector<std::string>& hypotheses, const std::string& proof) const;

  /// That some move has such a target. The proof is of `(∃ q, G.move p q ∧ aim q) ↔ formula`.
  Fact some_move(const Aim& aim) const;
  /// The same for `Game.Scored`, or else for `Game.Counted`.
  Fact some_move_with_gain(const lists::Goal& aim, bool is_scored) const;
  /// From a proof of `formula ∨ ∃ q, G.move p q ∧ True`.
  Fact or_some_move(const ExprPtr& formula, const std::string& proof) const;

  /// A proof of `False` from the facts, and from `none`, which shows that no move has such a target. `premise` says
  /// roughly what the facts do. `if_no_pick` holds too, and is used only where the strategy picks no heap.
  std::string refute_no_move(Facts facts, const std::string& none, const Aim& aim, const ExprPtr& premise,
                             const Facts& if_no_pick = {}) const;
  /// The same where `none` denies the left side of these `moves`.
  std::string refute_no_move(Facts facts, const std::string& none, const Fact& moves, const lists::Goal& aim,
                             const ExprPtr& premise, const Facts& if_no_pick) const;

 private:
  std::string function(const Exprs& coordinates, const ExprPtr& term, const Exprs& further) const;
  Exprs any_target() const;
  ExprPtr moves_of_one(const Exprs& position,
                       const std::function<ExprPtr(const Expr& target, const ExprPtr& gain)>& aim) const;
  std::string play(Problem problem, const std::vector<lists::Pick>& picks, std::size_t first,
                   const Facts& if_no_pick) const;

  Workspace& workspace_;
  Terms& terms_ = workspace_.terms;
  lists::GameRules rules_;
  ExprPtr position_;  // A Tuple or a HeapList.
  Exprs givens_;
  Exprs coordinates_;
  std::string game_;
};

}  // namespace gameproof::lean::summaries
