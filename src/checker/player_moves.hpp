// Single moves, held to the rules without a list of all options, which may be endless for any purpose.
#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "checker/player_board.hpp"
#include "core/list.hpp"
#include "evaluator/evaluator.hpp"

namespace gameproof::checker {

/// Where a move leads, if it is legal. `scope` is a position, then the move's parameters. The game has no open givens.
std::optional<Option> apply_move(evaluator::Evaluator& evaluator, const Module& module, GameId game, std::size_t move,
                                 const Values& scope, Budget& budget);

/// One place on the board at which a move might be made.
struct Site {
  std::size_t heap = 0;
  Values scope;                   // As for apply_move(). The parameters that the place leaves free are 0 or [].
  Values members;                 // The numbers at that place, and the integer coordinates.
  std::size_t index_in_list = 0;  // Of the first of them.
};

/// The sites of one move: each of several heaps, each match of a pattern such as `h == l ++ [x] ++ r`, or each index of
/// a list. Making one takes a time that does not grow with the list. They say nothing of what is legal.
class Sites {
 public:
  Sites(const Game& game, const Move& move, const Board& board);

  std::size_t count() const { return count_; }
  /// Empty for some numbers, where a pattern has three lists or more.
  std::optional<Site> at(std::size_t number) const;
  /// The slots of the parameters that a site does not fix.
  const std::vector<std::size_t>& free_slots() const { return free_slots_; }
  /// The list that the sites run along; without one, the board's numbers.
  const List& list() const { return list_; }

 private:
  bool take_pattern(const Expr& subject, const ExprPtr& pattern);
  void take_index(const Move& move);
  bool match(std::size_t number, Site& site) const;

  const Board& board_;
  std::size_t coordinates_;
  std::size_t first_number_;  // The player to move is no number to take from.
  Values blank_parameters_;
  std::vector<std::size_t> free_slots_;
  List list_;
  Exprs pieces_;           // Of the pattern: list parameters, and single members.
  std::size_t lists_ = 0;  // How many of them are lists.
  std::optional<std::size_t> index_slot_;
  bool runs_along_list_ = false;
  std::size_t count_ = 1;
};

}  // namespace gameproof::checker
