// A table's storage, which grows only when its contents ask for it.
#include "evaluator/table.hpp"

#include <algorithm>
#include <bit>
#include <numeric>

namespace gameproof::evaluator {
namespace {

/// Far beyond any memory, and small enough that no arithmetic on cells or bytes overflows.
constexpr double most_cells = 1e17;

[[gnu::always_inline]] inline std::uint64_t count_ones(const Bits* words, std::size_t size) {
  std::uint64_t count = 0;
  for (std::size_t i = 0; i < size; ++i) count += std::popcount(words[i]);
  return count;
}

#ifdef __x86_64__
[[gnu::target("popcnt")]] std::uint64_t count_ones_natively(const Bits* words, std::size_t size) {
  return count_ones(words, size);
}
#endif

template <typename Item>
void put_run(const ZeroedMemory& values, std::uint64_t first, std::span<const std::uint32_t> run) {
  std::ranges::transform(run, values.as<Item>() + first, [](std::uint32_t value) { return static_cast<Item>(value); });
}

void put(const ZeroedMemory& values, std::size_t value_bytes, std::uint64_t cell, std::uint32_t value) {
  if (value_bytes == 1) {
    values.as<std::uint8_t>()[cell] = static_cast<std::uint8_t>(value);
  } else if (value_bytes == 2) {
    values.as<std::uint16_t>()[cell] = static_cast<std::uint16_t>(value);
  } else {
    values.as<std::uint32_t>()[cell] = value;
  }
}

}  // namespace

double cells_of(const std::vector<std::uint64_t>& last) {
  double cells = 1;
  for (const std::uint64_t one : last) cells *= static_cast<double>(one) + 1;
  return cells;
}

Table::Table(const TableRequest& request, const Budget& budget)
    : kind_(request.term ? ValueKind::Score : request.kind),
      last_(request.last),
      strides_(last_.size()),
      memory_limit_(budget.memory()) {
  const double cells = cells_of(last_);
  const bool has_values = !is_one_bit(kind_);
  if (cells > most_cells) {
    const std::string size = describe_bytes(std::min(cells, 1e300) * (has_values ? 1.125 : 0.125));
    throw LimitReached(Limit::Memory, "the table needs " + size + ", which no machine has");
  }
  for (std::size_t i = last_.size(); i-- > 0;) {
    strides_[i] = cells_;
    cells_ *= last_[i] + 1;
  }
  budget.require_memory(plane_bytes() + (has_values ? cells_ : 0), "the table");
  losing_ = grow(plane_bytes());
  if (has_values) values_ = grow(cells_);
}

std::uint64_t Table::next_position(std::uint64_t cell) const {
  if (!positions_.is_empty()) return next_bit(positions_, cell);
  cell = std::max(cell, run_first_);
  return is_position(cell) ? cell : cells_;
}

std::uint64_t Table::next_losing(std::uint64_t cell) const { return next_bit(losing_, cell); }

std::uint64_t Table::next_drawn(std::uint64_t cell) const {
  return drawn_.is_empty() ? cells_ : next_bit(drawn_, cell);
}

std::uint64_t Table::count_positions() const { return positions_.is_empty() ? run_length_ : count_bits(positions_); }

std::uint64_t Table::count_losing() const { return count_bits(losing_); }

std::uint64_t Table::count_drawn() const { return drawn_.is_empty() ? 0 : count_bits(drawn_); }

void Table::set_outcome(std::uint64_t cell, Outcome outcome) {
  GAMEPROOF_REQUIRE(kind_ == ValueKind::Outcome);
  if (outcome == Outcome::Draw) set_bit(words_of(drawn_), cell);
  set(cell, value_of(outcome));
}

void Table::set_integer(std::uint64_t cell, const Integer& value) {
  if (kind_ == ValueKind::Outcome) return set_outcome(cell, static_cast<Outcome>(value.small()));
  if (kind_ == ValueKind::Grundy) return set(cell, static_cast<std::uint32_t>(value.small()));
  const NumberCodes::Code code = numbers_.encode(value);
  if (code >= NumberCodes::first_long) Budget(0, 0, memory_limit_).require_memory(bytes(), "the table");
  store(cell, code);
  add_position(cell);
}

void Table::set_state(std::uint64_t cell, CellState state, const std::function<std::string()>& reason) {
  GAMEPROOF_REQUIRE(state != CellState::Known);
  Gaps& such = state == CellState::Undefined ? undefined_ : undecided_;
  if (such.count == 0 || cell < such.first) {
    such.reason = reason();
    such.first = cell;
  }
  set_bit(words_of(such.cells), cell);
  ++such.count;
  add_position(cell);
}

void Table::set_run(std::uint64_t first, std::span<const std::uint32_t> values) {
  GAMEPROOF_REQUIRE(kind_ != ValueKind::Grundy);
  if (is_one_bit(kind_)) {
    for (std::size_t done = 0; done < values.size(); done += 64) {
      Bits won = 0;  // Wins and draws are the values 1 and 2.
      Bits drawn = 0;
      const std::size_t size = std::min<std::size_t>(64, values.size() - done);
      for (std::size_t i = size; i-- > 0;) {
        won = 2 * won + (values[done + i] & 1U);
        drawn = 2 * drawn + (values[done + i] >> 1);
      }
      add_bits(losing_words(), first + done, low_bits(size) & ~(won | drawn));
      if (drawn != 0) add_bits(words_of(drawn_), first + done, drawn);
    }
  } else {
    make_room_for(std::reduce(values.begin(), values.end(), 0U, std::bit_or()));
    if (value_bytes_ == 1) put_run<std::uint8_t>(values_, first, values);
    if (value_bytes_ == 2) put_run<std::uint16_t>(values_, first, values);
    if (value_bytes_ == 4) put_run<std::uint32_t>(values_, first, values);
  }
  add_positions(first, first + values.size());
}

void Table::add_positions(std::uint64_t first, std::uint64_t end) {
  if (first >= end) return;
  if (positions_.is_empty()) {
    if (run_length_ == 0) run_first_ = first;
    const std::uint64_t run_end = run_first_ + run_length_;
    if (first <= run_end && end >= run_first_) {
      run_first_ = std::min(first, run_first_);
      run_length_ = std::max(end, run_end) - run_first_;
      return;
    }
    positions_ = grow(plane_bytes());
    fill_bits(positions_.as<Bits>(), run_first_, run_end);
  }
  fill_bits(positions_.as<Bits>(), first, end);
}

std::uint64_t Table::next_bit(const ZeroedMemory& plane, std::uint64_t cell) const {
  for (; cell < cells_; cell = (cell | 63) + 1) {
    const Bits rest = plane.as<Bits>()[cell / 64] >> (cell % 64);
    if (rest != 0) return cell + std::countr_zero(rest);
  }
  return cells_;
}

std::uint64_t Table::count_bits(const ZeroedMemory& plane) const {
#ifdef __x86_64__
  if (__builtin_cpu_supports("popcnt")) return count_ones_natively(plane.as<Bits>(), cells_ / 64 + 1);
#endif
  return count_ones(plane.as<Bits>(), cells_ / 64 + 1);
}

Bits* Table::words_of(ZeroedMemory& plane) {
  if (plane.is_empty()) plane = grow(plane_bytes());
  return plane.as<Bits>();
}

void Table::store(std::uint64_t cell, std::uint32_t value) {
  if (value > UINT8_MAX) make_room_for(value);
  put(values_, value_bytes_, cell, value);
}

void Table::make_room_for(std::uint32_t value) {
  const std::size_t value_bytes = value <= UINT8_MAX ? 1 : value <= UINT16_MAX ? 2 : 4;
  if (value_bytes <= value_bytes_) return;
  ZeroedMemory wider = grow(cells_ * value_bytes);
  for (std::uint64_t cell = next_position(0); cell < cells_; cell = next_position(cell + 1)) {
    put(wider, value_bytes, cell, stored(cell));
  }
  values_ = std::move(wider);
  bytes_ -= cells_ * value_bytes_;
  value_bytes_ = value_bytes;
}

ZeroedMemory Table::grow(std::size_t bytes) {
  Budget(0, 0, memory_limit_).require_memory(this->bytes() + bytes, "the table");
  ZeroedMemory pages(bytes);
  bytes_ += bytes;
  return pages;
}

}  // namespace gameproof::evaluator
