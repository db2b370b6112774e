// The values of one game's positions, for a caller that asks for very many: from proved claims, or else by search.
#pragma once

#include <optional>
#include <vector>

#include "checker/solutions.hpp"

namespace gameproof::checker {

/// A `row` is a position, or the coordinates of any number of heaps.
class Almanac {
 public:
  /// Proved claims are read within `budget`, whose place must outlive this.
  Almanac(Engines& engines, GameId game, Budget& budget) : engines_(engines), game_(game), budget_(budget) {}

  Engines& engines() { return engines_; }
  GameId game() const { return game_; }
  const Game& rules() const { return engines_.module().games[game_]; }
  /// The games and defs that are proved to be.
  std::vector<Declaration> well_formed() const;

  /// Takes in what has been proved since the last call.
  void catch_up();
  /// Null while nothing is proved, or that is set aside.
  FactOracle* facts() { return facts_ && !is_search_only_ ? &*facts_ : nullptr; }
  /// While it lives, and if `is_wanted`, no proved claim is asked.
  [[nodiscard]] Override<bool> search_only(bool is_wanted) { return {is_search_only_, is_wanted}; }
  /// The one that searches: that of the engines, until start_afresh().
  evaluator::Evaluator& evaluator() { return fresh_ ? *fresh_ : engines_.evaluator(); }
  /// For when earlier searches have filled the memory that one may use.
  void start_afresh();

  /// From proved claims alone.
  std::optional<Integer> known(ValueKind kind, const Values& row);
  /// The same, or else by search. Either way `budget` is charged. Throws LimitReached.
  Integer value(ValueKind kind, const Values& row, Budget& budget);

 private:
  std::optional<Integer> stated_in_order(ValueKind kind, const Values& row);
  Integer look_up(ValueKind kind, const Values& row, Budget& budget);

  Engines& engines_;
  GameId game_;
  Budget& budget_;
  bool adds_heaps_ = is_one_heap_game(rules()) && !rules().is_misere;
  std::size_t fact_count_ = 0;
  std::optional<FactOracle> facts_;
  std::vector<std::vector<std::size_t>> exchangeable_;  // Groups of coordinates whose order cannot matter.
  std::optional<evaluator::Evaluator> fresh_;
  Values heap_ = {0};
  bool is_search_only_ = false;
  std::vector<std::optional<Outcome>> near_outcomes_;  // Of single numbers. A scan asks for hundreds at each board.
};

}  // namespace gameproof::checker
