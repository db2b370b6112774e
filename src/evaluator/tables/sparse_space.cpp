// A Walsh-Hadamard transform of the values' frequencies counts the rare heaps for all masks at once.
#include "evaluator/tables/sparse_space.hpp"

#include <algorithm>
#include <bit>
#include <vector>

namespace gameproof::evaluator::tables {
namespace {

/// Masks look at the low bits only.
constexpr std::uint32_t greatest_mask = 0xffff;
/// A pair with a rare heap is marked, which takes as long as a search through the pairs of a heap this much larger.
constexpr std::int64_t heaps_per_rare_one = 32;

/// Entry m becomes the sum of all entries, with a minus for those whose index has an odd number of bits under m.
void transform(std::vector<std::int64_t>& counts) {
  for (std::size_t bit = 1; bit < counts.size(); bit *= 2) {
    for (std::size_t index = 0; index < counts.size(); ++index) {
      if ((index & bit) != 0) continue;
      const std::int64_t other = counts[index | bit];
      counts[index | bit] = counts[index] - other;
      counts[index] += other;
    }
  }
}

}  // namespace

std::optional<SparseSpace> find_sparse_space(std::span<const std::uint32_t> values, std::optional<bool> removed_parity,
                                             Work& work) {
  const std::uint32_t masks = std::bit_ceil(std::min(std::ranges::max(values), greatest_mask) + 1);
  std::vector<std::int64_t> even_excess(2 * std::size_t{masks});  // The lowest bit of an index is the heap's.
  for (std::size_t heap = 0; heap < values.size(); ++heap) ++even_excess[2 * (values[heap] & (masks - 1)) + heap % 2];
  transform(even_excess);
  work += 2 * values.size() + even_excess.size() * std::bit_width(masks);

  const auto heaps = static_cast<std::int64_t>(values.size());
  std::int64_t fewest = heaps / heaps_per_rare_one;
  std::optional<SparseSpace> best;
  for (std::uint32_t index = 0; index < even_excess.size(); ++index) {
    SparseSpace space = {.mask = index / 2, .heap_mask = index % 2};
    if (space.heap_mask != 0 && !removed_parity) continue;
    // The value of a common heap must be one that no pair of common heaps gives it.
    space.common_parity = space.heap_mask == 0 || removed_parity == false;
    const std::int64_t rare = (heaps + (space.common_parity ? even_excess[index] : -even_excess[index])) / 2;
    if (rare >= fewest) continue;
    fewest = rare;
    best = space;
  }
  return best;
}

}  // namespace gameproof::evaluator::tables
