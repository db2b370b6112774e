// How many of a table's positions are of each sort.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "core/budget.hpp"
#include "report/table_layout.hpp"

namespace gameproof::report {

struct Counts {
  std::uint64_t positions = 0;
  std::uint64_t losing = 0;
  std::uint64_t drawn = 0;
  std::uint64_t undefined = 0;
  std::uint64_t undecided = 0;
  std::map<Integer, std::uint64_t> values;  // Of a term, and only if the layout asks for counts.
};

class TableCounts {
 public:
  /// The budget's memory bounds the number of different values.
  TableCounts(const TableLayout& layout, const Budget& budget);

  void add(std::size_t mover, const TableCell& cell);
  /// Starts again, with all of a table. If there are movers, its first coordinate is theirs.
  void take(const evaluator::Table& table);
  /// Keeps the first reason given for each state.
  void explain(CellState state, const std::string& reason);

  const std::vector<Counts>& by_mover() const { return by_mover_; }
  std::uint64_t total(std::uint64_t Counts::*sort) const;
  /// Empty if no cell has this state.
  const std::string& reason(CellState state) const {
    return state == CellState::Undefined ? undefined_reason_ : undecided_reason_;
  }

 private:
  void take_values(const evaluator::Table& table, std::uint64_t first, std::uint64_t end, Counts& counts) const;
  void add_value(Counts& counts, const Integer& value, std::uint64_t times) const;

  const TableLayout& layout_;
  const Budget& budget_;
  std::vector<Counts> by_mover_;
  std::string undefined_reason_;
  std::string undecided_reason_;
};

}  // namespace gameproof::report
