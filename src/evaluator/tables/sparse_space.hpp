// Berlekamp's sparse space (Winning Ways, chapter 4). In many games nearly all values have an odd number of bits under
// some mask. The xor of two such values has an even number, so an odd option needs one of the few other heaps.
#pragma once

#include <cstdint>
#include <optional>
#include <span>

#include "core/budget.hpp"

namespace gameproof::evaluator::tables {

/// Sorts heaps into common and rare ones. Any choice gives exact values; a good one leaves few heaps rare.
struct SparseSpace {
  /// Of a heap and its value, or of two heaps' sum and the xor of their values. For a pair it is the xor of their own.
  bool parity(std::uint64_t heap, std::uint32_t value) const {
    return __builtin_parity((value & mask) << 1U | (static_cast<std::uint32_t>(heap) & heap_mask)) != 0;
  }
  bool is_rare(std::uint64_t heap, std::uint32_t value) const { return parity(heap, value) != common_parity; }

  std::uint32_t mask = 0;
  std::uint32_t heap_mask = 0;  // 1 if the parity of the heap itself counts too, as in .104.
  bool common_parity = true;
};

/// The one that leaves the fewest of these heaps rare, if they are few enough to save time. `removed_parity` is that
/// of what each split removes, if they agree in it.
std::optional<SparseSpace> find_sparse_space(std::span<const std::uint32_t> values, std::optional<bool> removed_parity,
                                             Work& work);

}  // namespace gameproof::evaluator::tables
