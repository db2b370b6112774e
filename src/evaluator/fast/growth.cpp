#include "evaluator/fast/growth.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "core/trace.hpp"
#include "evaluator/compiled/mover.hpp"
#include "evaluator/fast/fill.hpp"
#include "evaluator/fast/relaxation.hpp"
#include "evaluator/plain/search.hpp"
#include "evaluator/tables/fast_table.hpp"

namespace gameproof::evaluator {
namespace {

constexpr double setup_work = 100'000;
constexpr double search_share = 0.1;      // Of a table's price, which search may use up first.
constexpr double affordable_share = 0.7;  // Of the work that is left, which a table's price may reach.
constexpr double overrun_share = 0.9;     // Of the same, at which a table is given up in any case.
constexpr double greatest_overrun = 16;   // The same, as a multiple of its price.
constexpr double price_margin = 1.25;     // On the work for each cell that the last table took.

constexpr double least_growth = 1.25;  // Of a side.
constexpr double greatest_growth = 64;
constexpr double small_budget = 50 * work_per_millisecond;
constexpr double fewest_cells = 256;
constexpr std::uint64_t look_ahead = 1024;
constexpr std::size_t widest_coordinate = 40;  // Bits.

/// A little beyond the position, so that its neighbours need no further call.
std::uint64_t end_for(const Table& table, const std::vector<std::uint64_t>& position) {
  const auto cell = std::inner_product(position.begin(), position.end(), table.strides().begin(), std::uint64_t{0});
  return std::min(table.cells(), cell + 1 + std::min(cell / 16, look_ahead));
}

}  // namespace

/// Each side that is too short grows by `factor` at least, but not beyond the positions.
GrowingTable::Corner GrowingTable::enlarged(const Corner& position, double factor) const {
  Corner last = memo_.dense.table ? memo_.dense.table->last() : Corner(memo_.width);
  const double shortest = std::pow(fewest_cells, 1 / static_cast<double>(memo_.width)) - 1;
  for (std::size_t i = 0; i < memo_.width; ++i) {
    const auto greatest = static_cast<std::uint64_t>(compiler_.mover(memo_.game)->range(i).high);
    const bool is_flag = greatest < 4 && memo_.width <= 4;  // Such a side is taken whole.
    if (is_flag) last[i] = greatest;
    if (position[i] <= last[i]) continue;
    const double longer = std::max(shortest, factor * (static_cast<double>(last[i]) + 1) - 1);
    last[i] = std::min(greatest, std::max(position[i] + position[i] / 16, static_cast<std::uint64_t>(longer)));
  }
  return last;
}

double GrowingTable::growth_factor(double affordable) const {
  // With several sides, the cells grow as a power of the factor.
  if (memo_.width > 1) return memo_.width > 3 ? 1.3 : 1.5;
  // Cells that are filled only on demand, or nearly for free, cost little if they are never asked for.
  if (is_by_cells_ || work_per_cell_ < 1) return 4;
  // Any other table starts from nothing each time. A small budget goes furthest by a leap to the last that it affords.
  const double leap = 0.95 * affordable / work_per_cell_ / static_cast<double>(memo_.dense.settled + 1);
  const bool is_linear = is_steady_ && !interpreter_.rulebook.rules(memo_.game).splits_heaps;  // Splits are quadratic.
  const bool can_leap = is_linear && affordable <= small_budget && leap >= least_growth && leap <= greatest_growth;
  return can_leap ? leap : 2;
}

/// Empty if no table that holds the position can be afforded.
std::optional<GrowingTable::Plan> GrowingTable::plan(const Corner& position) const {
  const std::optional<Table>& table = memo_.dense.table;
  const auto settled = static_cast<double>(memo_.dense.settled);
  const double affordable = affordable_share * static_cast<double>(interpreter_.budget->remaining());
  if (table && std::ranges::equal(position, table->last(), std::less_equal())) {
    if (!is_by_cells_) return std::nullopt;  // The table has left this cell open.
    const auto cells = static_cast<double>(end_for(*table, position) - memo_.dense.settled);
    if (is_stalled_ || cells * work_per_cell_ > affordable) return std::nullopt;
    return Plan{{}, cells, cells * work_per_cell_};
  }
  const double bytes_per_cell =
      (is_one_bit(memo_.kind) ? 0.25 : 2) * (suits_filling(interpreter_.module, memo_) ? 1 : 6);
  const double most_cells = static_cast<double>(interpreter_.budget->memory()) / 4 / bytes_per_cell;
  for (const double factor : {growth_factor(affordable), least_growth}) {
    Corner last = enlarged(position, factor);
    const double cells = cells_of(last);
    if (cells >= refused_cells_ || cells > most_cells) continue;
    // A single row that is filled cell by cell is copied, and then goes only as far as it is asked.
    const bool continues = is_by_cells_ && memo_.width == 1;
    const double fresh = continues ? static_cast<double>(position[0]) + 1 - settled : cells;
    const double price = setup_work + fresh * work_per_cell_ + (continues ? 2 * settled : 0);
    if (price <= affordable) return Plan{std::move(last), fresh, price};
  }
  return std::nullopt;
}

void GrowingTable::replace_table(const Corner& last) {
  const TableRequest request = {.game = memo_.game, .kind = memo_.kind, .last = last};
  interpreter_.spend(static_cast<Work>(setup_work / 4));
  std::optional<Table> whole = tables::fast_table(interpreter_, request);
  if (!whole && !suits_filling(interpreter_.module, memo_)) whole = relax_table(compiler_, memo_, request).table;
  if (whole) {
    const std::uint64_t cells = whole->cells();
    memo_.dense = {std::move(whole), cells};
    former_ = {};
    is_by_cells_ = false;
    return;
  }
  Table empty(request, *interpreter_.budget);
  if (memo_.dense.settled >= former_.settled) former_ = std::move(memo_.dense);
  memo_.dense = {std::move(empty), 0};
  is_by_cells_ = true;
}

/// Carries out the plan as far as its price allows, and learns from that what a cell costs.
void GrowingTable::grow(const Corner& position, const Plan& chosen) {
  const Budget& budget = *interpreter_.budget;
  const Work before = budget.spent();
  const double allowed =
      std::min(greatest_overrun * (chosen.price + setup_work), overrun_share * static_cast<double>(budget.remaining()));
  std::uint64_t first = memo_.dense.settled;
  const auto make = [&] {
    if (!chosen.last.empty()) {
      replace_table(chosen.last);
      first = 0;
    }
    if (!is_by_cells_) return;
    std::optional<TraceStep> step;  // A table that only goes on has been named already.
    if (!chosen.last.empty()) step.emplace(*interpreter_.budget, "fill the table cell by cell");
    fill_table(compiler_, memo_, former_, end_for(*memo_.dense.table, position), {});
  };
  searched_ = 0;
  const auto made = within_limits([&] { return within_share(interpreter_.budget, static_cast<Work>(allowed), make); });
  if (made.stop) {
    // The obstacle may lie at a position that the one asked for never reaches, so search gets its turn.
    if (made.stop->limit() == Limit::Time) throw LimitReached(*made.stop);
    is_stalled_ = made.stop->limit() == Limit::Size;
    if (is_stalled_ || !chosen.last.empty()) refused_cells_ = is_stalled_ ? 0 : cells_of(chosen.last);
    return;
  }
  const bool is_done = made.value->has_value();
  const auto spent = static_cast<double>(budget.spent() - before);
  const double measured = spent / static_cast<double>(std::max<std::uint64_t>(memo_.dense.settled - first, 1));
  is_steady_ = is_done && measured <= work_per_cell_;
  // A table that was given up without a cell to show says only that the estimate was far too low.
  const bool has_cells = is_done || (is_by_cells_ && memo_.dense.settled > first);
  work_per_cell_ = has_cells ? price_margin * measured : std::max(4 * work_per_cell_, 2 * spent / chosen.cells);
}

Value GrowingTable::value(Arguments position) {
  const auto by_search = [&] { return search(interpreter_, memo_, position); };
  const auto is_cell = [](const Integer& value) {
    return value.sign() >= 0 && value.bit_length() <= widest_coordinate;
  };
  if (!std::ranges::all_of(position, is_cell)) return by_search();
  const Work before = interpreter_.budget->spent();
  interpreter_.spend(100);
  Corner cell;
  for (const Integer& value : position) cell.push_back(static_cast<std::uint64_t>(value.small()));
  const std::optional<Plan> chosen = plan(cell);
  if (!chosen) return by_search();

  const double allowance = search_share * chosen->price - static_cast<double>(searched_);
  const bool is_just_beyond = memo_.width == 1 && memo_.dense.settled > 0 && cell[0] < memo_.dense.settled + 4;
  if (allowance > 0 && !is_just_beyond) {
    const auto found = within_share(interpreter_.budget, static_cast<Work>(allowance + setup_work / 2), by_search);
    searched_ += interpreter_.budget->spent() - before;
    if (found) return *found;
  }
  grow(cell, *chosen);
  const Value value = memo_.in_table(position);
  return value != unknown_value ? value : by_search();
}

}  // namespace gameproof::evaluator
