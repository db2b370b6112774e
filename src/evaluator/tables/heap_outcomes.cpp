// Outcomes with one coordinate, block by block. Divisions and long subtractions lead to earlier blocks, so their
// effect on a whole block is known in advance; RowOutcomes does the rest.
#include <algorithm>

#include "evaluator/tables/far_moves.hpp"
#include "evaluator/tables/row_outcomes.hpp"
#include "evaluator/tables/threads.hpp"

namespace gameproof::evaluator::tables {
namespace {

constexpr std::uint64_t least_cells_for_helper = 1 << 26;

class HeapOutcomes {
 public:
  explicit HeapOutcomes(Job& job)
      : job_(job),
        cells_(job.table.cells()),
        losing_(job.table.losing_words()),
        bits_(std::min(block_words, cells_ / 64 + 1)),
        quotients_(bits_.size()),
        row_outcomes_(job, bits_.size()),
        far_moves_(job) {
    for (const Slide& slide : job.shape.slides) {
      require(slide.periods.size() <= 1, two_free_parameters);
      const std::uint64_t period = slide.periods.empty() ? 0 : slide.periods[0][0];
      std::vector<std::uint64_t> near;
      std::vector<std::uint64_t> far;
      for (const Point& offset : slide.offsets) {
        (period != 0 || offset[0] < static_cast<std::int64_t>(block_cells) ? near : far).push_back(offset[0]);
      }
      row_outcomes_.add_moves(slide.guard, near, period);
      far_moves_.add_moves(slide.guard, std::move(far));
    }
  }

  void fill() {
    std::uint64_t first = 0;
    while (first < cells_ && independent_end(first) == first) first += 64;
    if (first > 0) settle_start(std::min(first, cells_));
    while (first < cells_) {
      const std::uint64_t end = independent_end(first);
      const std::size_t words = settle(first, end);
      std::copy_n(bits_.data(), words, losing_ + first / 64);
      first = end;
    }
  }

 private:
  /// The end of the longest stretch from `first`, within its block, from which every division leads to before it.
  std::uint64_t independent_end(std::uint64_t first) const {
    std::uint64_t end = std::min(cells_, (first / block_cells + 1) * block_cells);
    for (const Division& division : job_.shape.divisions) {
      const __int128 reach = __int128{division.divisor} * first - division.addend;
      if (reach < end) end = reach < first ? first : static_cast<std::uint64_t>(reach) / 64 * 64;
    }
    return end;
  }

  /// The first few words depend on themselves. Each round settles at least one more cell, so repeat until none changes.
  void settle_start(std::uint64_t end) {
    for (;;) {
      row_outcomes_.start_row();
      const std::size_t words = settle(0, end);
      if (std::equal(bits_.data(), bits_.data() + words, losing_)) return;
      std::copy_n(bits_.data(), words, losing_);
    }
  }

  /// Leaves the losing cells in bits_, and returns the number of their words.
  std::size_t settle(std::uint64_t first, std::uint64_t end) {
    stretch_.start[0] = static_cast<std::int64_t>(first);
    stretch_.length = end - first;
    const std::size_t words = stretch_.words();
    std::fill_n(bits_.data(), words, 0);
    Work work = far_moves_.add_wins(stretch_, bits_.data());
    for (const Division& division : job_.shape.divisions) {
      // Only the first words of a small table can have quotients beyond it, and none of those moves is legal.
      const std::int64_t from = stretch_.start[0] + division.addend;
      const __int128 dividends_in_table = __int128{division.divisor} * cells_ - from;
      const auto useful = static_cast<std::size_t>(std::clamp<__int128>((dividends_in_table + 63) / 64, 0, words));
      job_.kernels.stretch(quotients_.data(), useful, losing_, from, division.divisor);
      std::fill(quotients_.data() + useful, quotients_.data() + words, 0);
      job_.masks.add_where(division.guard, stretch_, quotients_.data(), bits_.data());
      work += 50 + words;
    }
    work += row_outcomes_.settle(stretch_, first, bits_.data());
    job_.advance(work, end);
    return words;
  }

  Job& job_;
  std::uint64_t cells_;
  Bits* losing_;
  std::vector<Bits> bits_;
  std::vector<Bits> quotients_;
  Stretch stretch_{.start = {0}};
  RowOutcomes row_outcomes_;
  FarMoves far_moves_;
};

}  // namespace

void fill_heap_outcomes(Job& job) {
  HeapOutcomes outcomes(job);
  // Each word waits for the one before it, but a second core can take the page faults, which cost as much.
  std::jthread helper;
  if (job.request.threads > 1 && job.table.cells() >= least_cells_for_helper) {
    helper = try_to_start([&](const std::stop_token& stop) {
      job.table.losing_memory().provide_backwards([&] { return !stop.stop_requested(); });
    });
  }
  outcomes.fill();
}

}  // namespace gameproof::evaluator::tables
