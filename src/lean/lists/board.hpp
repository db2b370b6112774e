// A game at one position whose coordinates are variables: its moves as a formula, and proofs that one of them is good.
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

  /// A term in the coordinates, as a function of the position.
  std::string function(const ExprPtr& term) const { return function(coordinates_, term); }
  /// `fun position hypotheses => proof`.
  std::string at_any_position(const std::vector<std::string>& hypotheses, const std::string& proof) const;

  /// That some move has such a target. The proof is of `(∃ q, G.move p q ∧ aim q) ↔ formula`.
  Fact some_move(const Aim& aim) const;
  /// A proof of `False` from the facts, and from `none`, which shows that no move has such a target. `premise` says
  /// roughly what the facts do. `if_no_pick` holds too, and is used only where the strategy picks no heap.
  std::string refute_no_move(Facts facts, const std::string& none, const Aim& aim, const ExprPtr& premise,
                             const Facts& if_no_pick = {}) const;

 private:
  std::string function(const Exprs& coordinates, const ExprPtr& term) const;
  ExprPtr moves_of_one(const Exprs& position, const std::function<ExprPtr(const Expr& target)>& aim) const;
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
