// Sets of Grundy values, a bit each, and the least value missing from several of them.
#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include "core/budget.hpp"
#include "evaluator/storage/bits.hpp"

namespace gameproof::evaluator::tables {

/// A view of a set in zeroed memory that others own: two counts, then words for all values and one more.
class ValueSet {
 public:
  static std::size_t words_for(std::uint64_t greatest) { return header_words + greatest / 64 + 2; }

  explicit ValueSet(Bits* memory) : memory_(memory) {}

  void add(std::uint32_t value) {
    set_bit(memory_ + header_words, value);
    used() = std::max<Bits>(used(), value / 64 + 1);
  }
  void clear() {
    for (Bits i = 0; i < used(); ++i) memory_[header_words + i] = 0;
    used() = 0;
    full() = 0;
  }
  Bits word(std::size_t index) const { return memory_[header_words + index]; }
  /// So many words at the start have all their bits set.
  std::size_t full_words() {
    while (word(full()) == all_bits) ++full();
    return full();
  }

 private:
  static constexpr std::size_t header_words = 2;
  Bits& used() { return memory_[0]; }
  Bits& full() { return memory_[1]; }

  Bits* memory_;
};

/// The sets have room for the same values.
inline std::uint32_t least_missing(std::vector<ValueSet>& sets, Work& work) {
  std::size_t index = 0;
  for (ValueSet& set : sets) index = std::max(index, set.full_words());
  for (;; ++index) {
    Bits seen = 0;
    for (const ValueSet& set : sets) seen |= set.word(index);
    work += sets.size();
    if (seen != all_bits) return static_cast<std::uint32_t>(64 * index + __builtin_ctzll(~seen));
  }
}

}  // namespace gameproof::evaluator::tables
