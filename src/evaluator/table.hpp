// The values of all positions in a box.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <vector>

#include "core/budget.hpp"
#include "core/module.hpp"

namespace gameproof::evaluator {

enum class TableKind : std::uint8_t { Outcomes, Grundy };

struct TableRequest {
  GameId game = 0;
  TableKind kind = TableKind::Outcomes;
  std::vector<std::uint64_t> last;  // Coordinate i runs over 0..last[i].
  unsigned threads = 1;
  std::function<void(double)> progress;  // If set, called now and then with the fraction done.
};

/// Cells are numbered in lexicographic order: the last coordinate runs fastest.
class Table {
 public:
  /// No cell is a position yet. Throws LimitReached if it does not fit in the budget's memory.
  Table(const TableRequest& request, const Budget& budget);

  const std::vector<std::uint64_t>& last() const;
  std::uint64_t cells() const;
  /// How far apart neighbours in coordinate i are.
  const std::vector<std::uint64_t>& strides() const;

  bool is_position(std::uint64_t cell) const;
  /// False where the cell is no position.
  bool loses(std::uint64_t cell) const;
  /// Requires TableKind::Grundy and a position.
  std::uint32_t grundy(std::uint64_t cell) const;

  /// Makes the cell a position with this Grundy value; in a table of outcomes, 0 loses and any other value wins.
  void set(std::uint64_t cell, std::uint32_t value);
};

/// The table by a method that fits the shape of the rules; empty, and quickly so, if none does.
/// A shape is taken only if its rules are defined throughout the box and every play from the box ends.
std::optional<Table> fast_table(const Module& module, const TableRequest& request, Budget& budget);

}  // namespace gameproof::evaluator
