// Marking backwards from losing positions, block by block.
#include "evaluator/tables/far_moves.hpp"

#include <algorithm>
#include <array>
#include <atomic>
#include <bit>

#include "evaluator/tables/threads.hpp"

namespace gameproof::evaluator::tables {
namespace {

constexpr std::size_t batch_blocks = 16;
constexpr std::uint64_t batch_cells = batch_blocks * block_cells;
constexpr std::uint64_t rank_step = 512;
/// Shifting words is faster than the list unless there are more than this many cells for each loser.
constexpr std::uint64_t sparse_spacing = 128;
/// A batch with fewer offsets is over before a thread has started.
constexpr std::size_t least_shared_offsets = 256;

}  // namespace

void FarMoves::add_moves(const Condition& guard, std::vector<std::uint64_t> offsets) {
  if (offsets.empty()) return;
  // At most what the list of losers and its ranks take.
  if (moves_.empty()) job_.claim_memory(static_cast<double>(job_.table.cells()) / 14);
  const std::size_t within_batch = std::lower_bound(offsets.begin(), offsets.end(), batch_cells) - offsets.begin();
  moves_.push_back({guard, std::move(offsets), within_batch, std::vector<Bits>(batch_cells / 64)});
}

Work FarMoves::add_wins(const Stretch& stretch, Bits* wins) {
  const std::uint64_t first = stretch.start[0];
  if (moves_.empty() || first < block_cells) return 0;
  list_losers_before(first);
  Work work = stretch.words();
  for (Moves& moves : moves_) {
    if (first % batch_cells == 0) work += mark_batch(moves, first);
    Bits* marks = moves.marks.data() + first % batch_cells / 64;
    work += mark(Offsets(moves.offsets).first(moves.within_batch), first, stretch.words(), marks);
    job_.masks.add_where(moves.guard, stretch, marks, wins);
  }
  return work;
}

void FarMoves::list_losers_before(std::uint64_t cell) {
  for (; keeps_list_ && listed_cells_ < cell; listed_cells_ += 64) {
    if (listed_cells_ % rank_step == 0) ranks_.push_back(static_cast<std::uint32_t>(losers_.size()));
    for (Bits rest = losing_[listed_cells_ / 64]; rest != 0; rest &= rest - 1) {
      losers_.push_back(static_cast<std::uint32_t>(listed_cells_ + std::countr_zero(rest)));
    }
  }
  // A list that stays dense would never be used, and must not outgrow the table.
  if (keeps_list_ && losers_.size() > std::min<std::uint64_t>(block_cells + cell / 64, INT32_MAX)) {
    keeps_list_ = false;
    losers_ = std::vector<std::uint32_t>();
  }
}

Work FarMoves::mark_batch(Moves& moves, std::uint64_t first) const {
  std::fill(moves.marks.begin(), moves.marks.end(), 0);
  const std::uint64_t end = std::min(first + batch_cells, job_.table.cells());
  const auto offsets_begin = moves.offsets.begin() + static_cast<std::ptrdiff_t>(moves.within_batch);
  const Offsets offsets(offsets_begin, std::lower_bound(offsets_begin, moves.offsets.end(), end));

  std::atomic<std::uint64_t> next_block = first;
  std::atomic<Work> work = 0;
  const auto mark_blocks = [&] {
    for (std::uint64_t block = 0; (block = next_block.fetch_add(block_cells)) < end;) {
      const std::size_t words = std::min(block_words, (end - block + 63) / 64);
      work += mark(offsets, block, words, moves.marks.data() + (block - first) / 64);
    }
  };
  run_together(offsets.size() < least_shared_offsets ? 1 : std::min<unsigned>(job_.request.threads, batch_blocks),
               mark_blocks);
  return work;
}

Work FarMoves::mark(Offsets offsets, std::uint64_t first, std::size_t words, Bits* marks) const {
  offsets = Offsets(offsets.begin(), std::lower_bound(offsets.begin(), offsets.end(), first + 64 * words));
  if (offsets.empty()) return 0;
  if (keeps_list_ && losers_.size() * sparse_spacing < listed_cells_)
    return mark_from_list(offsets, first, words, marks);
  for (const std::uint64_t offset : offsets) {
    job_.kernels.add_shifted(marks, words, losing_, static_cast<std::int64_t>(first - offset), 0);
  }
  return offsets.size() * (5 + words / 6);
}

Work FarMoves::mark_from_list(Offsets offsets, std::uint64_t first, std::size_t words, Bits* marks) const {
  // The ranks are coarse, so marks fall up to rank_step cells to either side of the block.
  std::array<std::uint8_t, block_cells + 2 * rank_step> bytes{};
  const std::uint32_t* losers = losers_.data();
  const auto rank = [&](std::uint64_t step) { return step < ranks_.size() ? ranks_[step] : losers_.size(); };
  std::uint64_t count = 0;
  for (const std::uint64_t offset : offsets) {
    const std::size_t from = offset < first ? rank((first - offset) / rank_step) : 0;
    const std::size_t to = rank((first + 64 * words - offset + rank_step - 1) / rank_step);
    const auto shift = static_cast<std::uint32_t>(offset - first + rank_step);
#pragma GCC unroll 4
    for (std::size_t i = from; i < to; ++i) bytes[static_cast<std::uint32_t>(losers[i] + shift)] = UINT8_MAX;
    count += to - from;
  }
  job_.kernels.add_bytes(marks, words, bytes.data() + rank_step);
  return 2 * words + 4 * offsets.size() + count / 3;
}

}  // namespace gameproof::evaluator::tables
