// Tests a condition on a whole stretch of a row at once, and gives a bit for each cell.
#pragma once

#include <cstdint>
#include <vector>

#include "core/budget.hpp"
#include "evaluator/storage/bits.hpp"
#include "evaluator/tables/condition.hpp"

namespace gameproof::evaluator::tables {

/// `length` cells from `start` on, along its last slot.
struct Stretch {
  Point start;
  std::uint64_t length = 0;

  std::size_t words() const { return (length + 63) / 64; }
};

enum class Cover : std::uint8_t { None, Some, All };

/// Bits beyond the end of a stretch may be left in any state.
class MaskBuilder {
 public:
  /// Writes the bits only if the answer is Some, which it may be even where they are all alike.
  Cover build(const Condition& condition, const Stretch& stretch, Bits* bits, std::size_t depth = 0);
  /// Always writes the bits.
  Cover fill(const Condition& condition, const Stretch& stretch, Bits* bits);
  /// Adds to `sum` those of `bits` where the condition holds.
  void add_where(const Condition& condition, const Stretch& stretch, const Bits* bits, Bits* sum);

  /// The work done since the last call.
  Work take_work();

 private:
  Cover mask_parts(const Condition& condition, const Stretch& stretch, Bits* bits, std::size_t depth);
  Bits* scratch(std::size_t depth, std::size_t words);

  std::vector<std::vector<Bits>> scratch_;
  Work work_ = 0;
};

/// Calls visit(first, end) for runs of set bits below `length`, in order. A run never spans two words.
template <typename Visit>
void for_each_run(const Bits* bits, std::uint64_t length, const Visit& visit) {
  for (std::uint64_t base = 0; base < length; base += 64) {
    for (Bits rest = bits[base / 64] & low_bits(length - base); rest != 0;) {
      const Bits after_run = rest + (rest & -rest);
      visit(base + __builtin_ctzll(rest), base + (after_run == 0 ? 64 : __builtin_ctzll(after_run)));
      rest &= after_run;
    }
  }
}

}  // namespace gameproof::evaluator::tables
