// Grundy values, cell by cell. A slide with a period keeps the set of values on each of its lines, so a cell costs a
// few words of those sets, however long the lines are.
#include <algorithm>

#include "evaluator/tables/fast_table.hpp"
#include "evaluator/tables/value_sets.hpp"

namespace gameproof::evaluator::tables {
namespace {

constexpr std::int64_t stretch_cells = 4096;

struct Step {
  std::uint64_t cells_back = 0;
  std::int64_t columns_back = 0;
};

struct SlideState {
  const Slide* slide = nullptr;
  std::vector<Bits> allowed;  // In the current stretch.
  std::vector<Step> steps;    // The offsets that lead from the current row to a row of the box.

  // With a period: cell c is on line c % lines. A line starts afresh at a cell whose predecessor is outside the box.
  std::uint64_t lines = 0;
  std::uint64_t line = 0;
  std::int64_t first_continued_column = 0;
  ZeroedMemory sets;
};

/// No position has more options, and so none has a greater value.
std::uint64_t most_options(const Shape& shape) {
  auto count = static_cast<double>(shape.divisions.size());
  for (const Slide& slide : shape.slides) {
    require(slide.periods.size() <= 1, two_free_parameters);
    std::int64_t repeats = slide.periods.empty() ? 0 : greatest_value;
    for (const Point& period : slide.periods) {
      for (std::size_t i = 0; i < period.size(); ++i) {
        if (period[i] != 0) repeats = std::min(repeats, shape.last[i] / period[i]);
      }
    }
    count += static_cast<double>(slide.offsets.size()) * static_cast<double>(repeats + 1);
  }
  require(count < INT32_MAX);
  return static_cast<std::uint64_t>(count);
}

class GrundyValues {
 public:
  explicit GrundyValues(Job& job)
      : job_(job),
        shape_(job.shape),
        table_(job.table),
        set_words_(ValueSet::words_for(most_options(shape_))),
        stretch_{Point(shape_.last.size())},
        positions_(std::min(stretch_cells, shape_.last.back()) / 64 + 1),
        goes_on_(positions_.size()),
        may_divide_(shape_.divisions.size(), positions_) {
    own_set_ = job.allocate(1, set_words_ * sizeof(Bits));
    for (const Slide& slide : shape_.slides) {
      SlideState state{.slide = &slide, .allowed = positions_};
      if (!slide.periods.empty()) {
        state.lines = cell_distance(slide.periods[0], table_);
        state.sets = job.allocate(state.lines, set_words_ * sizeof(Bits));
      }
      slides_.push_back(std::move(state));
    }
  }

  void fill() {
    const Point origin = stretch_.start;
    do {
      start_row();
      for (std::int64_t first = 0; first <= shape_.last.back(); first += stretch_cells) fill_stretch(first);
    } while (next_tuple(stretch_.start, origin, shape_.last, origin.size() - 1));
  }

 private:
  void start_row() {
    Point row_end = stretch_.start;
    row_end.back() = shape_.last.back();
    for (SlideState& state : slides_) {
      state.steps.clear();
      for (const Point& offset : state.slide->offsets) {
        if (fits(offset, row_end)) state.steps.push_back({cell_distance(offset, table_), offset.back()});
      }
      work_ += 20 + 5 * state.slide->offsets.size();
      if (state.lines == 0) continue;
      const Point& period = state.slide->periods[0];
      state.first_continued_column = fits(period, row_end) ? period.back() : endless;
    }
  }

  void fill_stretch(std::int64_t first) {
    stretch_.start.back() = first;
    stretch_.length = std::min(stretch_cells, shape_.last.back() - first + 1);
    job_.masks.fill(shape_.position, stretch_, positions_.data());
    job_.masks.fill(shape_.goes_on, stretch_, goes_on_.data());
    for (SlideState& state : slides_) job_.masks.fill(state.slide->guard, stretch_, state.allowed.data());
    for (std::size_t i = 0; i < may_divide_.size(); ++i) {
      job_.masks.fill(shape_.divisions[i].guard, stretch_, may_divide_[i].data());
    }
    for (std::uint64_t place = 0; place < stretch_.length; ++place, ++cell_) {
      fill_cell(place, first + static_cast<std::int64_t>(place));
      if (work_ < work_per_millisecond / 100 && place + 1 < stretch_.length) continue;
      job_.advance(work_, cell_);
      work_ = 0;
    }
  }

  void fill_cell(std::uint64_t place, std::int64_t column) {
    const bool is_position = test_bit(positions_.data(), place);
    const bool may_move = is_position && test_bit(goes_on_.data(), place);
    ValueSet own(own_set_.as<Bits>());
    own.clear();
    sets_.clear();
    sets_.push_back(own);
    for (SlideState& state : slides_) {
      const bool is_allowed = may_move && test_bit(state.allowed.data(), place);
      if (state.lines != 0) {
        const ValueSet line = extend_line(state, column);
        if (is_allowed) sets_.push_back(line);
      } else if (is_allowed) {
        add_steps(state, column, own);
      }
    }
    work_ += 6;
    if (!is_position) return;
    if (may_move) add_divisions(place, column, own);
    table_.set(cell_, least_missing(sets_, work_));
  }

  void add_value(std::uint64_t cell, ValueSet& set) const {
    if (table_.is_position(cell)) set.add(table_.grundy(cell));
  }

  void add_steps(const SlideState& state, std::int64_t column, ValueSet& set) {
    std::size_t count = 0;
    for (const Step& step : state.steps) {
      if (step.cells_back > cell_) break;
      if (step.columns_back <= column) add_value(cell_ - step.cells_back, set);
      ++count;
    }
    work_ += 1 + 2 * count;
  }

  ValueSet extend_line(SlideState& state, std::int64_t column) {
    ValueSet line(state.sets.as<Bits>() + state.line * set_words_);
    if (++state.line == state.lines) state.line = 0;
    if (column < state.first_continued_column) line.clear();
    add_steps(state, column, line);
    return line;
  }

  void add_divisions(std::uint64_t place, std::int64_t n, ValueSet& set) {
    for (std::size_t i = 0; i < may_divide_.size(); ++i) {
      const std::int64_t dividend = n + shape_.divisions[i].addend;
      if (dividend < 0 || !test_bit(may_divide_[i].data(), place)) continue;
      const std::int64_t target = dividend / shape_.divisions[i].divisor;
      if (target < n) add_value(target, set);
      work_ += 3;
    }
  }

  Job& job_;
  const Shape& shape_;
  Table& table_;
  std::size_t set_words_;
  std::uint64_t cell_ = 0;
  Work work_ = 0;

  Stretch stretch_;
  std::vector<Bits> positions_;
  std::vector<Bits> goes_on_;
  std::vector<std::vector<Bits>> may_divide_;
  std::vector<SlideState> slides_;
  ZeroedMemory own_set_;        // The values of the current cell's options that are on no line.
  std::vector<ValueSet> sets_;  // All that its value must avoid.
};

}  // namespace

void fill_grundy_values(Job& job) { GrundyValues(job).fill(); }

}  // namespace gameproof::evaluator::tables
