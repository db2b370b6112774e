// A table's storage, which grows only when its contents ask for it.
#include "evaluator/table.hpp"

#include <algorithm>
#include <bit>

namespace gameproof::evaluator {
namespace {

/// Far beyond any memory, and small enough that no arithmetic on cells or bytes overflows.
constexpr double most_cells = 1e17;

[[gnu::always_inline]] inline std::uint64_t count_bits(const Bits* words, std::size_t size) {
  std::uint64_t count = 0;
  for (std::size_t i = 0; i < size; ++i) count += std::popcount(words[i]);
  return count;
}

#ifdef __x86_64__
[[gnu::target("popcnt")]] std::uint64_t count_bits_natively(const Bits* words, std::size_t size) {
  return count_bits(words, size);
}
#endif

void store(const ZeroedMemory& values, std::size_t value_bytes, std::uint64_t cell, std::uint32_t value) {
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
    : kind_(request.kind), last_(request.last), strides_(last_.size()), memory_limit_(budget.memory()) {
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

std::uint64_t Table::count_losing() const {
#ifdef __x86_64__
  if (__builtin_cpu_supports("popcnt")) return count_bits_natively(losing_.as<Bits>(), cells_ / 64 + 1);
#endif
  return count_bits(losing_.as<Bits>(), cells_ / 64 + 1);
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

void Table::set_grundy(std::uint64_t cell, std::uint32_t value) {
  const std::size_t needed = value <= UINT8_MAX ? 1 : value <= UINT16_MAX ? 2 : 4;
  if (needed > value_bytes_) widen_values(needed);
  store(values_, value_bytes_, cell, value);
}

void Table::widen_values(std::size_t value_bytes) {
  ZeroedMemory wider = grow(cells_ * value_bytes);
  for (std::uint64_t cell = next_position(0); cell < cells_; cell = next_position(cell + 1)) {
    store(wider, value_bytes, cell, grundy(cell));
  }
  values_ = std::move(wider);
  bytes_ -= cells_ * value_bytes_;
  value_bytes_ = value_bytes;
}

ZeroedMemory Table::grow(std::size_t bytes) {
  Budget(0, 0, memory_limit_).require_memory(bytes_ + bytes, "the table");
  ZeroedMemory pages(bytes);
  bytes_ += bytes;
  return pages;
}

}  // namespace gameproof::evaluator
