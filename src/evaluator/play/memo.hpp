// What is known about the positions of one game: a dense table near the origin, and a hash table for the rest.
#pragma once

#include <limits>

#include "evaluator/plain/tuple_index.hpp"
#include "evaluator/table.hpp"

namespace gameproof::evaluator {

/// A Grundy value; or, where only outcomes are kept, 0 for a loss and 1 for a win.
using Value = std::uint32_t;
inline constexpr Value unknown_value = std::numeric_limits<Value>::max();
/// Of a position that the search has entered and not left.
inline constexpr Value open_value = unknown_value - 1;

/// A table that may be partly filled. Anything but a position in a settled cell is unknown.
struct Dense {
  Value in_cell(std::uint64_t cell) const {
    if (cell >= settled || !table->is_position(cell)) return unknown_value;
    return table->kind() == ValueKind::Grundy ? table->grundy(cell) : static_cast<Value>(!table->loses(cell));
  }

  Value at(const std::int64_t* position, std::size_t width) const {
    if (width == 1) return in_cell(static_cast<std::uint64_t>(position[0]));
    if (settled == 0) return unknown_value;
    std::uint64_t cell = 0;
    for (std::size_t i = 0; i < width; ++i) {
      const std::uint64_t last = table->last()[i];
      if (static_cast<std::uint64_t>(position[i]) > last) return unknown_value;
      cell = cell * (last + 1) + static_cast<std::uint64_t>(position[i]);
    }
    return in_cell(cell);
  }

  std::optional<Table> table;
  std::uint64_t settled = 0;  // The cells before this one are final.
};

struct Memo {
  Memo(GameId id, ValueKind table_kind, std::size_t coordinates)
      : game(id), kind(table_kind), width(coordinates), index(coordinates) {}

  Value in_table(const std::int64_t* position) const { return dense.at(position, width); }
  Value in_table(Arguments position) const;

  GameId game;
  ValueKind kind;
  std::size_t width;

  Dense dense;
  Dense former;  // A smaller table, from which `dense` is filled as far as it goes.

  TupleIndex index;
  std::vector<Value> values;  // For each entry of the index.

  /// What decides when the table grows (growth.cpp).
  struct Growth {
    Work searched = 0;  // Since the table last grew.
    double work_per_cell = 2;
    double refused_cells = std::numeric_limits<double>::infinity();  // A table of this size met a limit.
    bool is_steady = false;   // The last table took no more work for each cell than was expected.
    bool is_filled = false;   // The table is filled cell by cell, as far as it is needed.
    bool is_stalled = false;  // Filling has met a cell that no amount of work settles.
  } growth;
};

}  // namespace gameproof::evaluator
