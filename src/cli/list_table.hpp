// The values of a list game's positions, worked out from the smallest size upwards.
#pragma once

#include <cstdint>
#include <functional>
#include <vector>

#include "cli/table_guard.hpp"
#include "evaluator/evaluator.hpp"
#include "report/table_layout.hpp"

namespace gameproof::cli {

class ListTable {
 public:
  /// Works out the cell of one position.
  using CellSource = std::function<report::TableCell(const Values&, Budget&)>;

  /// Of the positions up to the layout's size. Throws LimitReached if these are known not to fit in memory.
  ListTable(evaluator::Evaluator& evaluator, Module& module, GameId game, const report::TableLayout& layout,
            CellSource source, TableGuard& guard, Budget& budget);

  /// Works out the next sizes. False if none were left.
  bool grow();
  void grow_fully();
  /// Hands over, in order, the positions that have been worked out since the last call.
  void take_new(const std::function<void(const Values&, const report::TableCell&)>& visit);

 private:
  void grow_to(const Integer& size);
  bool is_shown(const Values& position) const;

  evaluator::Evaluator& evaluator_;
  GameId game_;  // The one whose positions are listed.
  bool has_players_;
  const report::TableLayout& layout_;
  CellSource source_;
  Integer greatest_bound_;
  Integer last_size_;  // The second player counts as a coordinate of size 1.
  TableGuard& guard_;
  Budget& budget_;

  Integer size_ = -1;  // Reached so far.
  Integer step_ = 1;
  std::uint64_t count_ = 0;
  std::vector<Values> positions_;  // Not yet handed over.
  std::vector<report::TableCell> cells_;
};

}  // namespace gameproof::cli
