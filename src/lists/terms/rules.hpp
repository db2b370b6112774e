// A game's rules, and a def's, as formulas at any terms.
#pragma once

#include "core/module.hpp"
#include "lists/terms/terms.hpp"

namespace gameproof::lists {

/// One way through a move, from a position that is not an ending.
struct Rule {
  std::string name;
  Exprs parameters;  // New variables.
  Exprs guards;      // Each guards those after it. That the target is a position is not among them.
  Exprs target;
  ExprPtr score;  // Null without `scores`.

  ExprPtr gain() const { return score ? score : make_number(0); }
};

/// Heaps side by side are a game of their own, whose coordinates are the givens and one list.
class GameRules {
 public:
  enum class Board : std::uint8_t { OnePosition, SideBySide };

  GameRules(const Module& module, Terms& terms, GameId id, Board board);
  /// The game and the position whose value a query asks for, if the integer provers cannot be asked.
  static std::optional<std::pair<GameRules, Exprs>> asked_by(const Module& module, Terms& terms, const Expr& query);

  GameId id() const { return id_; }
  const Game& game() const { return module_->games[id_]; }
  bool is_side_by_side() const { return board_ == Board::SideBySide; }
  bool operator==(const GameRules& other) const { return id_ == other.id_ && board_ == other.board_; }

  ExprPtr is_position(const Exprs& position) const;
  /// That some ending holds at one position; and that the first which does has this outcome.
  ExprPtr has_ended(const Exprs& position) const;
  ExprPtr ends_in(Outcome outcome, const Exprs& position) const;
  /// In a game that splits heaps, each target of one position is a position of the heaps side by side.
  std::vector<Rule> rules(const Exprs& position) const;
  /// The game of which the targets are positions.
  GameRules of_targets() const;
  /// That the rule makes a move, given a position to make it from.
  ExprPtr is_legal(const Rule& rule) const;

 private:
  ExprPtr is_one_position(const Exprs& position) const;
  std::vector<Rule> rules_of_one(const Exprs& position, bool leaves_heaps) const;

  const Module* module_;
  Terms* terms_;
  GameId id_;
  Board board_;
};

/// That the arguments lie in the def's declared range.
ExprPtr admits(Terms& terms, const Definition& definition, const Exprs& args);

/// Writes out each def that is not recursive, `position` and `legal` of list games, and, by the Sprague-Grundy theorem,
/// questions about a list of heaps in normal play.
ExprPtr expand(const Module& module, Terms& terms, const ExprPtr& formula);

}  // namespace gameproof::lists
