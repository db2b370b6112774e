// Outcomes with several coordinates, row by row.
//
// A slide with periods keeps a flag for each line of its moves: "a losing position lies further down this line".
// A row's flags are those of the row one period back, shifted, together with the losing bits one offset back.
// So the cost for each cell does not depend on how long the lines are.
#include <algorithm>

#include "evaluator/tables/row_outcomes.hpp"

namespace gameproof::evaluator::tables {
namespace {

/// An offset or period that leads to an earlier row.
struct Step {
  Point rows;  // All coordinates but the last.
  std::uint64_t rows_back = 0;
  std::int64_t columns_back = 0;
};

/// The moves of a slide that leave the row.
struct Lines {
  Condition guard;
  std::vector<Step> offsets;
  std::vector<Step> periods;
  std::uint64_t period_in_row = 0;
  std::uint64_t kept_rows = 1;
  ZeroedMemory flags;  // Of the latest kept_rows rows.
};

bool stays_in_row(const Point& offset) {
  return std::all_of(offset.begin(), offset.end() - 1, [](std::int64_t each) { return each == 0; });
}

void repeat_in_row(Bits* bits, std::size_t words, std::uint64_t period) {
  for (std::size_t i = 0; i < words; ++i) {
    bits[i] = repeat_in_word(bits[i], period);
    const std::size_t ahead = i + period / 64;
    if (ahead < words) bits[ahead] |= bits[i] << (period % 64);
    if (ahead + 1 < words) bits[ahead + 1] |= bits[i] >> 1 >> (63 - period % 64);
  }
}

class GridOutcomes {
 public:
  explicit GridOutcomes(Job& job)
      : job_(job),
        losing_(job.table.losing_words()),
        row_{Point(job.shape.last.size()), job.table.last().back() + 1},
        words_(row_.words()),
        row_outcomes_(job, words_) {
    job.claim_memory(static_cast<double>(4 * words_ * sizeof(Bits)));
    for (const Slide& slide : job.shape.slides) add_slide(slide);
  }

  void fill() {
    std::vector<Bits> bits(words_);
    const Point origin = row_.start;
    std::uint64_t row = 0;
    do {
      const std::uint64_t first_cell = row * row_.length;
      std::fill(bits.begin(), bits.end(), 0);
      Work work = 0;
      for (Lines& lines : lines_) work += add_wins(lines, row, bits.data());
      row_outcomes_.start_row();
      work += row_outcomes_.settle(row_, first_cell, bits.data());
      for (std::size_t i = 0; i < words_; ++i) {
        if (bits[i] != 0) add_bits(losing_, first_cell + 64 * i, bits[i]);
      }
      job_.advance(work, first_cell + row_.length);
      ++row;
    } while (next_tuple(row_.start, origin, job_.shape.last, origin.size() - 1));
  }

 private:
  Step step(const Point& offset) const {
    return {Point(offset.begin(), offset.end() - 1), cell_distance(offset, job_.table) / row_.length, offset.back()};
  }

  void add_slide(const Slide& slide) {
    Lines lines{.guard = slide.guard};
    for (const Point& period : slide.periods) {
      if (stays_in_row(period)) {
        require(lines.period_in_row == 0, two_free_parameters);
        lines.period_in_row = period.back();
      } else {
        lines.periods.push_back(step(period));
        lines.kept_rows = std::max(lines.kept_rows, lines.periods.back().rows_back + 1);
      }
    }
    std::vector<std::uint64_t> offsets_in_row;
    for (const Point& offset : slide.offsets) {
      if (!stays_in_row(offset)) {
        lines.offsets.push_back(step(offset));
        continue;
      }
      // Such a move stays in the row, or leaves it by one of the periods.
      offsets_in_row.push_back(offset.back());
      for (Step period : lines.periods) {
        period.columns_back += offset.back();
        lines.offsets.push_back(std::move(period));
      }
    }
    row_outcomes_.add_moves(slide.guard, offsets_in_row, lines.period_in_row);
    if (lines.offsets.empty()) return;
    lines.flags = job_.allocate(lines.kept_rows * words_ + Table::spare_words, sizeof(Bits));
    lines_.push_back(std::move(lines));
  }

  Work add_wins(Lines& lines, std::uint64_t row, Bits* wins) {
    const auto flags_of = [&](std::uint64_t any) { return lines.flags.as<Bits>() + any % lines.kept_rows * words_; };
    const auto add_shifted = job_.kernels.add_shifted;
    Bits* flags = flags_of(row);
    std::fill_n(flags, words_, 0);
    for (const Step& offset : lines.offsets) {
      if (!fits(offset.rows, row_.start)) continue;
      const auto first_cell = static_cast<std::int64_t>((row - offset.rows_back) * row_.length);
      add_shifted(flags, words_, losing_, first_cell - offset.columns_back, first_cell);
    }
    for (const Step& period : lines.periods) {
      if (fits(period.rows, row_.start))
        add_shifted(flags, words_, flags_of(row - period.rows_back), -period.columns_back, 0);
    }
    if (lines.period_in_row != 0) repeat_in_row(flags, words_, lines.period_in_row);
    job_.masks.add_where(lines.guard, row_, flags, wins);
    return 10 + (lines.offsets.size() + lines.periods.size()) * (6 + words_ / 4) +
           (lines.period_in_row != 0 ? 4 * words_ : 0);
  }

  Job& job_;
  Bits* losing_;
  Stretch row_;
  std::size_t words_;
  RowOutcomes row_outcomes_;
  std::vector<Lines> lines_;
};

}  // namespace

void fill_grid_outcomes(Job& job) { GridOutcomes(job).fill(); }

}  // namespace gameproof::evaluator::tables
