// The Grundy values of heaps so far, and the least value that the options of the next one leave out.
#pragma once

#include <array>
#include <optional>
#include <span>
#include <vector>

#include "evaluator/storage/bits.hpp"
#include "evaluator/storage/zeroed_memory.hpp"
#include "evaluator/tables/sparse_space.hpp"

namespace gameproof::evaluator::tables {

/// The options i & total - i, for first <= i < end. The larger heap is the second, and has a value already.
struct Pairs {
  std::uint64_t total = 0;
  std::uint64_t first = 0;
  std::uint64_t end = 0;
  const Bits* allowed = nullptr;  // If set, only those i whose bit is.
};

class SplitMex {
 public:
  static constexpr std::size_t bytes_per_heap = sizeof(std::uint32_t) + 4;

  /// As find_sparse_space() takes it.
  explicit SplitMex(std::optional<bool> removed_parity) : removed_parity_(removed_parity) {}

  /// Makes room for this many heaps in all.
  void reserve(std::uint64_t heaps);
  std::uint64_t size() const { return size_; }
  std::uint64_t capacity() const { return capacity_; }
  std::uint32_t value(std::uint64_t heap) const { return values_.as<std::uint32_t>()[heap]; }
  /// Empty while the values show no sparse space.
  std::optional<std::size_t> rare_heaps() const { return space_ ? std::optional(rare_.size()) : std::nullopt; }

  /// The next heap has an option with this xor of earlier values.
  void add_option(std::uint32_t value) { seen_[value] = stamp(); }
  /// It has `count` single heaps as options: `first`, and those that follow in steps.
  void add_heaps(std::uint64_t first, std::uint64_t step, std::uint64_t count);
  /// It has the single heaps that are smaller by these amounts.
  void add_heaps_below(std::span<const std::uint32_t> amounts);
  /// Its value, from those options and these.
  std::uint32_t next_value(std::span<const Pairs> splits, Work& work);
  /// Goes on to the heap after it. Requires room.
  void append(std::uint32_t value);

 private:
  struct RareHeap {
    std::uint32_t heap;
    std::uint32_t value;
  };

  /// One byte of each value.
  struct Plane {
    ZeroedMemory bytes;
    ZeroedMemory mirrored;  // The same from the other end, so that both heaps of a pair are read upwards.
  };

  std::uint32_t stamp() const { return static_cast<std::uint32_t>(size_) + 1; }
  bool is_seen(std::uint32_t value) const { return seen_[value] == stamp(); }
  /// Whether the pairs may give this value although those with a rare heap do not.
  bool may_give(const Pairs& pairs, std::uint32_t value) const {
    return !space_ || !space_->parity(pairs.total, value);
  }

  std::uint32_t least_missing(std::span<const Pairs> splits);
  void mark_rare_pairs(const Pairs& pairs);
  void mark(const Pairs& pairs, std::uint64_t first, std::uint64_t end);
  bool find(std::span<const Pairs> splits, std::uint64_t skipped, std::uint32_t value);
  template <std::size_t Bytes>
  bool find_between(const Pairs& pairs, std::uint64_t first, std::uint64_t end, std::uint32_t value);
  void store(std::uint64_t heap, std::uint32_t value);
  void choose_space();

  std::optional<bool> removed_parity_;
  std::uint64_t size_ = 0;
  std::uint64_t capacity_ = 0;
  ZeroedMemory values_;
  std::array<Plane, 2> planes_;  // The lowest bytes. The second is untouched while all values fit in the first.
  /// For each xor of values and one more: the stamp of the last heap that has such an option.
  std::vector<std::uint32_t> seen_ = {0, 0};
  std::optional<SparseSpace> space_;
  std::vector<RareHeap> rare_;  // Ascending.
  Work work_ = 0;
};

}  // namespace gameproof::evaluator::tables
