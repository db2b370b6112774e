#include "report/table_counts.hpp"

#include <algorithm>
#include <array>

namespace gameproof::report {
namespace {

using evaluator::Table;

constexpr std::size_t bytes_per_value = 80;

Counts counts_of_all(const Table& table) {
  return {.positions = table.count_positions(),
          .losing = table.count_losing(),
          .drawn = table.count_drawn(),
          .undefined = table.count(CellState::Undefined),
          .undecided = table.count(CellState::Undecided)};
}

/// Takes the cells before `end` out of `rest`, which has all of the table.
Counts split_off(const Table& table, std::uint64_t end, Counts& rest) {
  const auto count = [&](std::uint64_t (Table::*next)(std::uint64_t) const) {
    std::uint64_t found = 0;
    for (std::uint64_t cell = (table.*next)(0); cell < end; cell = (table.*next)(cell + 1)) ++found;
    return found;
  };
  Counts part = {.positions = rest.positions == table.cells() ? end : count(&Table::next_position),
                 .losing = count(&Table::next_losing),
                 .drawn = count(&Table::next_drawn)};
  for (std::uint64_t cell = 0; rest.undefined + rest.undecided > 0 && cell < end; ++cell) {
    if (!table.is_position(cell)) continue;
    part.undefined += table.state(cell) == CellState::Undefined ? 1 : 0;
    part.undecided += table.state(cell) == CellState::Undecided ? 1 : 0;
  }
  for (const auto sort :
       {&Counts::positions, &Counts::losing, &Counts::drawn, &Counts::undefined, &Counts::undecided}) {
    rest.*sort -= part.*sort;
  }
  return part;
}

}  // namespace

TableCounts::TableCounts(const TableLayout& layout, const Budget& budget)
    : layout_(layout), budget_(budget), by_mover_(std::max<std::size_t>(layout.movers.size(), 1)) {}

void TableCounts::add(std::size_t mover, const TableCell& cell) {
  Counts& counts = by_mover_[mover];
  ++counts.positions;
  if (cell.state != CellState::Known) {
    ++(cell.state == CellState::Undefined ? counts.undefined : counts.undecided);
  } else if (!layout_.has_term()) {
    counts.losing += layout_.outcome_of(cell) == Outcome::Loss ? 1 : 0;
    counts.drawn += layout_.outcome_of(cell) == Outcome::Draw ? 1 : 0;
  } else if (layout_.only_counts) {
    add_value(counts, cell.value, 1);
  }
}

void TableCounts::take(const Table& table) {
  const std::uint64_t part = layout_.movers.empty() ? table.cells() : table.strides()[0];
  by_mover_.back() = counts_of_all(table);
  if (!layout_.movers.empty()) by_mover_[0] = split_off(table, part, by_mover_[1]);
  undefined_reason_ = table.reason(CellState::Undefined);
  undecided_reason_ = table.reason(CellState::Undecided);
  if (!layout_.has_term() || !layout_.only_counts) return;
  for (std::size_t mover = 0; mover < by_mover_.size(); ++mover) {
    take_values(table, mover * part, std::min((mover + 1) * part, table.cells()), by_mover_[mover]);
  }
}

/// Small values are counted by their codes. Neighbours are often equal, so they take turns at several counters.
void TableCounts::take_values(const Table& table, std::uint64_t first, std::uint64_t end, Counts& counts) const {
  constexpr std::uint32_t small_codes = 1 << 12;
  constexpr std::size_t turns = 4;
  std::vector<std::array<std::uint64_t, turns>> times(small_codes);
  const bool is_all_known = counts.positions - counts.undefined - counts.undecided == end - first;
  for (std::uint64_t cell = first; cell < end; ++cell) {
    if (!is_all_known && !table.is_known(cell)) continue;
    if (const std::uint32_t code = table.value(cell); code < small_codes) {
      ++times[code][cell % turns];
    } else {
      add_value(counts, table.integer(cell), 1);
    }
  }
  for (std::uint32_t code = 0; code < small_codes; ++code) {
    const Integer value = is_optimum(table.kind()) ? evaluator::NumberCodes::short_number(code) : std::int64_t{code};
    for (const std::uint64_t turn : times[code]) {
      if (turn > 0) add_value(counts, value, turn);
    }
  }
}

void TableCounts::add_value(Counts& counts, const Integer& value, std::uint64_t times) const {
  const auto [place, is_new] = counts.values.try_emplace(value, 0);
  place->second += times;
  if (!is_new) return;
  budget_.check();
  budget_.require_memory(by_mover_.size() * counts.values.size() * bytes_per_value, "the count of each value");
}

void TableCounts::explain(CellState state, const std::string& reason) {
  std::string& kept = state == CellState::Undefined ? undefined_reason_ : undecided_reason_;
  if (kept.empty()) kept = reason;
}

std::uint64_t TableCounts::total(std::uint64_t Counts::*sort) const {
  std::uint64_t sum = 0;
  for (const Counts& counts : by_mover_) sum += counts.*sort;
  return sum;
}

}  // namespace gameproof::report
