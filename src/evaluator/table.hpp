// The values of all positions in a box.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "core/budget.hpp"
#include "core/module.hpp"
#include "core/value_kind.hpp"
#include "evaluator/storage/bits.hpp"
#include "evaluator/storage/number_codes.hpp"
#include "evaluator/storage/zeroed_memory.hpp"

namespace gameproof::evaluator {

/// Whether a value says no more than who wins, if anybody does.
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
  /// If set, the table holds this integer term over the game's variables, and `kind` is not looked at.
  ExprPtr term;
};

/// Of a position's value.
enum class CellState : std::uint8_t {
  Known,
  Undefined,  // The remoteness of a draw, or a term that has no value there.
  Undecided,  // Play may go on for ever, and leads out of reach.
};

/// Cells are numbered in lexicographic order: the last coordinate runs fastest.
///
/// An outcome takes one bit, and a second once there is a draw. Positions take no room while they form one run of
/// cells, and a bit for each cell after that. Other values take one, two or four bytes, as the greatest of them needs,
/// and those beyond 2 ^ 30 room of their own.
class Table {
 public:
  /// No cell is a position yet. Throws LimitReached if it does not fit in the budget's memory.
  Table(const TableRequest& request, const Budget& budget);

  /// The table of a term holds any integers, as one of scores does, and so has that kind.
  ValueKind kind() const { return kind_; }
  const std::vector<std::uint64_t>& last() const { return last_; }
  std::uint64_t cells() const { return cells_; }
  /// The memory that it takes so far.
  std::size_t bytes() const { return bytes_ + numbers_.bytes(); }
  /// How far apart neighbours in coordinate i are.
  const std::vector<std::uint64_t>& strides() const { return strides_; }

  /// Whatever its state.
  bool is_position(std::uint64_t cell) const {
    return positions_.is_empty() ? cell - run_first_ < run_length_ : test_bit(positions_.as<Bits>(), cell);
  }
  /// Requires a position.
  CellState state(std::uint64_t cell) const {
    if (has_bit(undefined_.cells, cell)) return CellState::Undefined;
    return has_bit(undecided_.cells, cell) ? CellState::Undecided : CellState::Known;
  }
  /// Whether it is a position with a known value.
  bool is_known(std::uint64_t cell) const { return is_position(cell) && state(cell) == CellState::Known; }
  /// These two require a state other than Known. The reason is a clause about the first such cell; empty if none is.
  std::uint64_t count(CellState state) const { return gaps(state).count; }
  const std::string& reason(CellState state) const { return gaps(state).reason; }

  /// False where the cell is not known, and in a table of optima or of a term.
  bool loses(std::uint64_t cell) const { return test_bit(losing_.as<Bits>(), cell); }
  /// The same, and false in a table of Grundy values.
  bool draws(std::uint64_t cell) const { return has_bit(drawn_, cell); }
  /// The rest require is_known(). This one requires a table of outcomes or of Grundy values.
  Outcome outcome(std::uint64_t cell) const {
    if (draws(cell)) return Outcome::Draw;
    return loses(cell) ? Outcome::Loss : Outcome::Win;
  }
  /// Requires ValueKind::Grundy.
  std::uint32_t grundy(std::uint64_t cell) const {
    GAMEPROOF_REQUIRE(kind_ == ValueKind::Grundy && is_position(cell));
    return stored(cell);
  }
  /// An outcome's value_of(), or a Grundy value. In any other table it is a code of NumberCodes: use integer().
  std::uint32_t value(std::uint64_t cell) const {
    if (!is_one_bit(kind_)) return stored(cell);
    return draws(cell) ? value_of(Outcome::Draw) : static_cast<std::uint32_t>(!loses(cell));
  }
  /// The value in a table of any kind.
  Integer integer(std::uint64_t cell) const {
    return is_optimum(kind_) ? numbers_.decode(stored(cell)) : Integer(value(cell));
  }

  /// The first such cell from `cell` on, or cells() if there is none.
  std::uint64_t next_position(std::uint64_t cell) const;
  std::uint64_t next_losing(std::uint64_t cell) const;
  std::uint64_t next_drawn(std::uint64_t cell) const;
  std::uint64_t count_positions() const;
  std::uint64_t count_losing() const;
  std::uint64_t count_drawn() const;

  /// Each of these makes the cell a position, in any order, and at most one of them sets each cell. They throw
  /// LimitReached if the table has to grow beyond the memory limit.
  ///
  /// The first takes a Grundy value; in a table of outcomes, 0 loses and any other value wins.
  void set(std::uint64_t cell, std::uint32_t value) {
    add_position(cell);
    if (value == 0) {
      set_bit(losing_words(), cell);
    } else if (!is_one_bit(kind_)) {
      store(cell, value);
    }
  }
  void set_outcome(std::uint64_t cell, Outcome outcome);
  /// As integer() will give it.
  void set_integer(std::uint64_t cell, const Integer& value);
  /// `reason` is called only if no earlier cell has this state.
  void set_state(std::uint64_t cell, CellState state, const std::function<std::string()>& reason);

  /// Makes positions of the cells from `first` up to, but without, `end`. They win until their bit is set below.
  void add_positions(std::uint64_t first, std::uint64_t end);
  /// Neighbouring cells at once, from `first` on, as value() will give them. A number must be short.
  void set_run(std::uint64_t first, std::span<const std::uint32_t> values);
  /// For methods that settle many cells at once: bit `cell % 64` of word `cell / 64`, set where the cell loses.
  /// There are spare_words more than the cells need. Bits that belong to no position must be left clear.
  std::uint64_t* losing_words() { return losing_.as<std::uint64_t>(); }
  const ZeroedMemory& losing_memory() const { return losing_; }
  static constexpr std::size_t spare_words = 2;

 private:
  /// The positions in one state other than Known.
  struct Gaps {
    ZeroedMemory cells;  // Empty while there are none.
    std::uint64_t count = 0;
    std::uint64_t first = 0;
    std::string reason;
  };

  static bool has_bit(const ZeroedMemory& plane, std::uint64_t cell) {
    return !plane.is_empty() && test_bit(plane.as<Bits>(), cell);
  }
  const Gaps& gaps(CellState state) const {
    GAMEPROOF_REQUIRE(state != CellState::Known);
    return state == CellState::Undefined ? undefined_ : undecided_;
  }
  std::uint32_t stored(std::uint64_t cell) const {
    if (value_bytes_ == 1) return values_.as<std::uint8_t>()[cell];
    return value_bytes_ == 2 ? values_.as<std::uint16_t>()[cell] : values_.as<std::uint32_t>()[cell];
  }
  void add_position(std::uint64_t cell) {
    if (!positions_.is_empty()) {
      set_bit(positions_.as<Bits>(), cell);
    } else if (cell == run_first_ + run_length_) {
      ++run_length_;
    } else {
      add_positions(cell, cell + 1);
    }
  }

  std::uint64_t next_bit(const ZeroedMemory& plane, std::uint64_t cell) const;
  std::uint64_t count_bits(const ZeroedMemory& plane) const;
  Bits* words_of(ZeroedMemory& plane);
  void store(std::uint64_t cell, std::uint32_t value);
  void make_room_for(std::uint32_t value);
  std::size_t plane_bytes() const { return (cells_ / 64 + 1 + spare_words) * sizeof(std::uint64_t); }
  ZeroedMemory grow(std::size_t bytes);

  ValueKind kind_;
  std::vector<std::uint64_t> last_;
  std::vector<std::uint64_t> strides_;
  std::uint64_t cells_ = 1;
  std::size_t memory_limit_;
  std::size_t bytes_ = 0;

  ZeroedMemory losing_;
  ZeroedMemory drawn_;      // Empty while there is no draw.
  ZeroedMemory positions_;  // Empty while the positions are the run below.
  std::uint64_t run_first_ = 0;
  std::uint64_t run_length_ = 0;
  ZeroedMemory values_;
  std::size_t value_bytes_ = 1;
  NumberCodes numbers_;
  Gaps undefined_;
  Gaps undecided_;
};

}  // namespace gameproof::evaluator
