// The values of all positions in a box.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <vector>

#include "core/budget.hpp"
#include "core/module.hpp"
#include "core/value_kind.hpp"
#include "evaluator/storage/bits.hpp"
#include "evaluator/storage/zeroed_memory.hpp"

namespace gameproof::evaluator {

/// Whether a value says no more than who wins.
constexpr bool is_one_bit(ValueKind kind) {
  switch (kind) {
    case ValueKind::Outcome: return true;
    case GAMEPROOF_OPTIMA:
    case ValueKind::Grundy: return false;
  }
  return false;
}

/// Of the box in which coordinate i runs over 0..last[i].
double cells_of(const std::vector<std::uint64_t>& last);

struct TableRequest {
  GameId game = 0;
  ValueKind kind = ValueKind::Outcome;
  std::vector<std::uint64_t> last;  // Coordinate i runs over 0..last[i].
  unsigned threads = 1;
  std::function<void(double)> progress;  // If set, called now and then with the fraction done.
};

/// Cells are numbered in lexicographic order: the last coordinate runs fastest.
///
/// An outcome takes one bit. Positions take no room while they form one run of cells, and a second bit for each cell
/// after that. Grundy values take one, two or four bytes, as the greatest of them needs.
class Table {
 public:
  /// No cell is a position yet. Throws LimitReached if it does not fit in the budget's memory.
  Table(const TableRequest& request, const Budget& budget);

  ValueKind kind() const { return kind_; }
  const std::vector<std::uint64_t>& last() const { return last_; }
  std::uint64_t cells() const { return cells_; }
  /// The memory that it takes so far.
  std::size_t bytes() const { return bytes_; }
  /// How far apart neighbours in coordinate i are.
  const std::vector<std::uint64_t>& strides() const { return strides_; }

  bool is_position(std::uint64_t cell) const {
    return positions_.is_empty() ? cell - run_first_ < run_length_ : test_bit(positions_.as<Bits>(), cell);
  }
  /// False where the cell is no position.
  bool loses(std::uint64_t cell) const { return test_bit(losing_.as<Bits>(), cell); }
  /// Requires ValueKind::Grundy and a position.
  std::uint32_t grundy(std::uint64_t cell) const {
    GAMEPROOF_REQUIRE(kind_ == ValueKind::Grundy && is_position(cell));
    if (value_bytes_ == 1) return values_.as<std::uint8_t>()[cell];
    return value_bytes_ == 2 ? values_.as<std::uint16_t>()[cell] : values_.as<std::uint32_t>()[cell];
  }
  /// Of either kind; an outcome is 1 for a win. Requires a position.
  std::uint32_t value(std::uint64_t cell) const {
    return is_one_bit(kind_) ? static_cast<std::uint32_t>(!loses(cell)) : grundy(cell);
  }

  /// The first such cell from `cell` on, or cells() if there is none.
  std::uint64_t next_position(std::uint64_t cell) const;
  std::uint64_t next_losing(std::uint64_t cell) const;
  std::uint64_t count_losing() const;

  /// Makes the cell a position with this Grundy value; in a table of outcomes, 0 loses and any other value wins.
  /// Each cell is set at most once. Throws LimitReached if the table has to grow beyond the memory limit.
  void set(std::uint64_t cell, std::uint32_t value) {
    if (!positions_.is_empty()) {
      set_bit(positions_.as<Bits>(), cell);
    } else if (cell == run_first_ + run_length_) {
      ++run_length_;
    } else {
      add_positions(cell, cell + 1);
    }
    if (value == 0) {
      set_bit(losing_words(), cell);
    } else if (!is_one_bit(kind_)) {
      set_grundy(cell, value);
    }
  }

  /// Makes positions of the cells from `first` up to, but without, `end`. They win until their bit is set below.
  void add_positions(std::uint64_t first, std::uint64_t end);
  /// For methods that settle many cells at once: bit `cell % 64` of word `cell / 64`, set where the cell loses.
  /// There are spare_words more than the cells need. Bits that belong to no position must be left clear.
  std::uint64_t* losing_words() { return losing_.as<std::uint64_t>(); }
  const ZeroedMemory& losing_memory() const { return losing_; }
  static constexpr std::size_t spare_words = 2;

 private:
  std::uint64_t next_bit(const ZeroedMemory& plane, std::uint64_t cell) const;
  void set_grundy(std::uint64_t cell, std::uint32_t value);
  void widen_values(std::size_t value_bytes);
  std::size_t plane_bytes() const { return (cells_ / 64 + 1 + spare_words) * sizeof(std::uint64_t); }
  ZeroedMemory grow(std::size_t bytes);

  ValueKind kind_;
  std::vector<std::uint64_t> last_;
  std::vector<std::uint64_t> strides_;
  std::uint64_t cells_ = 1;
  std::size_t memory_limit_;
  std::size_t bytes_ = 0;

  ZeroedMemory losing_;
  ZeroedMemory positions_;  // Empty while the positions are the run below.
  std::uint64_t run_first_ = 0;
  std::uint64_t run_length_ = 0;
  ZeroedMemory values_;
  std::size_t value_bytes_ = 1;
};

}  // namespace gameproof::evaluator
