// Subtractions from one heap that lead out of the block being settled, of which there may be very many.
//
// A block is small enough for the first-level cache. For each offset, the losing positions that reach the block are
// neighbours in a sorted list, so marking from them is one load and one store each. Where losing positions are dense,
// their bits are shifted in whole words instead. Offsets that span a whole batch of blocks are shared among threads.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "evaluator/tables/fast_table.hpp"

namespace gameproof::evaluator::tables {

inline constexpr std::uint64_t block_cells = 1 << 15;
inline constexpr std::size_t block_words = block_cells / 64;

class FarMoves {
 public:
  explicit FarMoves(Job& job) : job_(job), losing_(job.table.losing_words()) {}

  /// The offsets ascend, from block_cells on.
  void add_moves(const Condition& guard, std::vector<std::uint64_t> offsets);
  /// Adds the cells with a losing option. Stretches follow one another, and each lies within one block.
  Work add_wins(const Stretch& stretch, Bits* wins);

 private:
  using Offsets = std::span<const std::uint64_t>;
  struct Moves {
    Condition guard;
    std::vector<std::uint64_t> offsets;
    std::size_t within_batch = 0;  // So many of the offsets are shorter than a batch.
    std::vector<Bits> marks;       // For the current batch.
  };

  void list_losers_before(std::uint64_t cell);
  Work mark_batch(Moves& moves, std::uint64_t first) const;
  Work mark(Offsets offsets, std::uint64_t first, std::size_t words, Bits* marks) const;
  Work mark_from_list(Offsets offsets, std::uint64_t first, std::size_t words, Bits* marks) const;

  Job& job_;
  const Bits* losing_;
  std::vector<Moves> moves_;

  bool keeps_list_ = true;
  std::uint64_t listed_cells_ = 0;
  std::vector<std::uint32_t> losers_;  // Their low 32 bits, which are enough for differences.
  std::vector<std::uint32_t> ranks_;   // How many losers come before each multiple of rank_step.
};

}  // namespace gameproof::evaluator::tables
