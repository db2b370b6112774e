#include "cli/plot_tables.hpp"

#include <fmt/core.h>

#include "cli/jobs.hpp"
#include "core/text.hpp"
#include "core/trace.hpp"
#include "evaluator/position_text.hpp"
#include "report/progress.hpp"

namespace gameproof::cli {

using evaluator::CellState;
using evaluator::Table;

PlotTables::PlotTables(const Game& game, GameId id, ExprPtr term, const PlotRequest& request, const Options& options,
                       evaluator::Evaluator& evaluator)
    : game_(game),
      request_(request),
      evaluator_(evaluator),
      asked_{.game = id, .kind = options.kind, .threads = usable_threads(options.jobs, 0), .term = std::move(term)} {}

std::uint64_t PlotTables::places(std::size_t axis) const {
  return axis < request_.axes.size() ? request_.coordinates[request_.axes[axis]].count().small() : 1;
}

double PlotTables::cells_shown() const {
  return static_cast<double>(request_.slices.size() * places(0)) * static_cast<double>(places(1));
}

/// A box starts at 0. Search pays only if the plot is a tiny part of a large one.
bool PlotTables::fits_a_box() const {
  constexpr double small_box = 1e7;
  constexpr double cells_per_searched_position = 1e4;
  if (has_list(game_.variables)) return false;
  double cells = 1;
  for (const PlotCoordinate& coordinate : request_.coordinates) {
    if (coordinate.first < 0 || !coordinate.last.is_small()) return false;
    cells *= static_cast<double>(coordinate.last.small()) + 1;
  }
  return cells <= small_box || cells <= cells_per_searched_position * cells_shown();
}

void PlotTables::fill(TableGuard& guard, const Budget& budget) {
  const bool is_box = fits_a_box();
  if (is_box) {
    if (!game_.players.empty()) asked_.last.push_back(request_.slices.back().mover);
    for (const PlotCoordinate& coordinate : request_.coordinates) asked_.last.push_back(coordinate.last.small());
  } else {
    asked_.last = {places(0) - 1, places(1) - 1};
  }
  const std::uint64_t cells = Table(asked_, budget).cells();  // Refuses a table too large, and touches no memory.
  guard.run(is_box ? cells : cells * request_.slices.size(), [&](Budget& allowed) {
    tables_.clear();
    panels_.clear();
    is_box ? fill_box(allowed) : search(allowed);
  });

  shows_all_cells_ = !is_box || cells_shown() == static_cast<double>(cells);
  std::erase_if(panels_, [&](const report::Panel& panel) { return !count(panel, budget); });
  if (!shows_all_cells_) return;
  for (const Table& table : tables_) {
    counts_.positions += table.count_positions();
    counts_.losing += table.count_losing();
    counts_.drawn += table.count_drawn();
    counts_.undefined += table.count(CellState::Undefined);
    counts_.undecided += table.count(CellState::Undecided);
  }
}

void PlotTables::fill_box(Budget& budget) {
  const double cells = evaluator::cells_of(asked_.last);
  const TraceStep step(budget, fmt::format("table of {}", counted(static_cast<std::size_t>(cells), "cell")));
  report::Progress progress("cells", cells);
  evaluator::TableRequest request = asked_;
  request.progress = [&](double share) { progress.update(share * cells); };
  const Table& table = tables_.emplace_back(evaluator_.table(request, budget));

  const auto stride_of = [&](std::size_t coordinate) { return table.strides()[request_.coordinates[coordinate].slot]; };
  for (const Slice& slice : request_.slices) {
    std::uint64_t first = slice.mover * table.strides()[0];
    for (std::size_t i = 0; i < slice.corner.size(); ++i) first += slice.corner[i].small() * stride_of(i);
    const std::vector<std::size_t>& axes = request_.axes;
    panels_.push_back({slice.title, &table, first, stride_of(axes[0]), axes.size() > 1 ? stride_of(axes[1]) : 0});
  }
}

void PlotTables::search(Budget& budget) {
  TraceStep step(budget, fmt::format("table of {}", counted(static_cast<std::size_t>(cells_shown()), "candidate")));
  report::Progress progress("positions", cells_shown());
  double done = 0;
  std::size_t bytes = 0;
  const std::vector<std::size_t>& axes = request_.axes;
  const std::uint64_t rows = places(1);
  for (const Slice& slice : request_.slices) {
    Table& table = tables_.emplace_back(asked_, budget);
    Values integers = slice.corner;
    for (std::uint64_t cell = 0; cell < table.cells(); ++cell) {
      integers[axes[0]] = slice.corner[axes[0]] + cell / rows;
      if (axes.size() > 1) integers[axes[1]] = slice.corner[axes[1]] + cell % rows;
      search_cell(position_from(game_, request_.coordinates, slice.mover, integers), table, cell, budget);
      progress.update(++done);
    }
    budget.require_memory(bytes += table.bytes(), "the table");
    panels_.push_back({slice.title, &table, 0, rows, 1});
  }
  step.set_result("each is searched, since the plot has lists, or lies below 0 or far from it");
}

void PlotTables::search_cell(const Values& position, Table& table, std::uint64_t cell, Budget& budget) {
  constexpr Work work_per_cell = 50;
  budget.spend(work_per_cell);
  if (!evaluator_.is_position(asked_.game, position, budget)) return;
  const auto leave_open = [&](CellState state, std::string_view why) {
    table.set_state(cell, state, [&] {
      if (!asked_.term) return std::string(why);
      return fmt::format("at {}, {}", evaluator::describe_values(game_, game_.variables, position), why);
    });
  };
  try {
    const std::optional<Integer> value = asked_.term ? evaluator_.evaluate(asked_.term, position, budget)
                                                     : evaluator_.value(asked_.game, asked_.kind, position, budget);
    value ? table.set_integer(cell, *value) : leave_open(CellState::Undefined, "it has no value");
  } catch (const LimitReached& stop) {
    if (stop.limit() != Limit::Size || !(asked_.term || game_.allows_endless_play)) throw;
    leave_open(CellState::Undecided, stop.what());
  }
}

bool PlotTables::count(const report::Panel& panel, const Budget& budget) {
  constexpr std::uint64_t cells_per_check = 1 << 20;
  const Table& table = *panel.table;
  const std::uint64_t before = counts_.positions;
  const std::uint64_t columns = places(0);
  const std::uint64_t rows = places(1);
  for (std::uint64_t x = 0, seen = 0; x < columns; ++x) {
    for (std::uint64_t y = 0; y < rows; ++y) {
      if (++seen % cells_per_check == 0) budget.check();
      const std::uint64_t cell = panel.first_cell + x * panel.stride_across + y * panel.stride_up;
      if (!table.is_position(cell)) continue;
      if (shows_all_cells_) return true;  // The tables count their own cells much faster.
      ++counts_.positions;
      counts_.losing += table.loses(cell) ? 1 : 0;
      counts_.drawn += table.draws(cell) ? 1 : 0;
      counts_.undefined += table.state(cell) == CellState::Undefined ? 1 : 0;
      counts_.undecided += table.state(cell) == CellState::Undecided ? 1 : 0;
    }
  }
  return counts_.positions > before;
}

std::string PlotTables::reason(CellState state) const {
  for (const Table& table : tables_) {
    if (shows_all_cells_ && table.count(state) > 0) return table.reason(state);
  }
  return "";
}

}  // namespace gameproof::cli
