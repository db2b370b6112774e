// Works out the values that a plot shows: in one box where that is near at hand, and otherwise position by position.
#pragma once

#include <deque>

#include "cli/plot_request.hpp"
#include "cli/table_guard.hpp"
#include "report/figures/plot.hpp"
#include "report/table_counts.hpp"

namespace gameproof::cli {

class PlotTables {
 public:
  /// `term` is that of --of, or null.
  PlotTables(const Game& game, GameId id, ExprPtr term, const PlotRequest& request, const Options& options,
             evaluator::Evaluator& evaluator);

  /// Throws LimitReached and RuleFault.
  void fill(TableGuard& guard, const Budget& budget);

  /// One for each slice that has a position. They point into this object.
  const std::vector<report::Panel>& panels() const { return panels_; }
  /// Of the positions in those.
  const report::Counts& counts() const { return counts_; }
  /// A clause about the first position in this state; empty unless that one is sure to be shown.
  std::string reason(evaluator::CellState state) const;

 private:
  std::uint64_t places(std::size_t axis) const;
  double cells_shown() const;
  bool fits_a_box() const;
  void fill_box(Budget& budget);
  void search(Budget& budget);
  void search_cell(const Values& position, evaluator::Table& table, std::uint64_t cell, Budget& budget);
  /// False if it has no position.
  bool count(const report::Panel& panel, const Budget& budget);

  const Game& game_;
  const PlotRequest& request_;
  evaluator::Evaluator& evaluator_;
  evaluator::TableRequest asked_;  // All but its box.
  std::deque<evaluator::Table> tables_;
  std::vector<report::Panel> panels_;
  report::Counts counts_;
  bool shows_all_cells_ = true;
};

}  // namespace gameproof::cli
