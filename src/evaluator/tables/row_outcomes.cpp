// The word-by-word heart of the tables of outcomes.
#include "evaluator/tables/row_outcomes.hpp"

#include <algorithm>
#include <bit>
#include <utility>

namespace gameproof::evaluator::tables {
namespace {

constexpr Bits only_subtract_one = 0b10;
constexpr Bits even_places = 0x5555555555555555;

Condition can_lose(const Shape& shape) {
  if (!shape.is_lost) return shape.is_misere ? has_move(shape) : truth(true);
  return any_of({shape.is_misere ? has_move(shape) : shape.goes_on, *shape.is_lost});
}

}  // namespace

RowOutcomes::RowOutcomes(Job& job, std::size_t most_words)
    : job_(job), can_lose_(can_lose(job.shape)), goes_on_(most_words), mask_(most_words) {}

void RowOutcomes::add_moves(const Condition& guard, const std::vector<std::uint64_t>& offsets, std::uint64_t period) {
  if (offsets.empty()) return;
  Moves moves{.guard = guard, .period = period};
  std::uint64_t reach = period;
  for (const std::uint64_t offset : offsets) {
    reach = std::max(reach, offset);
    if (offset < 64) {
      moves.near |= Bits{1} << offset;
    } else {
      moves.far.push_back(offset);
    }
  }
  moves.near = repeat_in_word(moves.near, period);
  moves.reaching = period != 0 ? all_bits : ~low_bits(65 - std::bit_width(moves.near));
  const std::size_t ring_words = std::bit_ceil(reach / 64 + 2);
  job_.claim_memory(static_cast<double>((ring_words + mask_.size()) * sizeof(Bits)));
  moves.ring.resize(ring_words);
  moves.allowed.resize(mask_.size());
  moves_.push_back(std::move(moves));
}

void RowOutcomes::start_row() {
  word_in_row_ = 0;
  for (Moves& moves : moves_) std::fill(moves.ring.begin(), moves.ring.end(), 0);
}

Work RowOutcomes::settle(const Stretch& stretch, std::uint64_t first_cell, Bits* bits) {
  const std::size_t words = stretch.words();
  const bool all_go_on = open_cells(stretch, first_cell, bits);
  Work work = 20 + 2 * words;
  if (moves_.empty()) return work;

  const Moves& first = moves_.front();
  if (moves_.size() == 1 && first.near == only_subtract_one && first.far.empty() && first.period == 0 && all_go_on &&
      job_.masks.build(first.guard, stretch, mask_.data()) == Cover::All) {
    settle_single_steps(words, bits);
  } else {
    for (Moves& moves : moves_) {
      job_.masks.fill(moves.guard, stretch, moves.allowed.data());
      if (!all_go_on) intersect(moves.allowed.data(), goes_on_.data(), words);
    }
    work += settle_words(words, bits);
  }
  return work;
}

/// Turns the cells that win through other moves into the cells that may yet lose. True if no play ends here.
bool RowOutcomes::open_cells(const Stretch& stretch, std::uint64_t first_cell, Bits* bits) {
  const std::size_t words = stretch.words();
  const auto keep_within = [&](const Condition& condition) {
    const Cover cover = job_.masks.build(condition, stretch, mask_.data());
    if (cover == Cover::None) std::fill_n(bits, words, 0);
    if (cover == Cover::Some) intersect(bits, mask_.data(), words);
    return cover;
  };

  const Cover going = job_.masks.build(job_.shape.goes_on, stretch, goes_on_.data());
  const bool all_go_on = going == Cover::All;
  if (going == Cover::None) std::fill_n(goes_on_.data(), words, 0);
  if (!all_go_on) intersect(bits, goes_on_.data(), words);
  invert(bits, words);
  bits[words - 1] &= low_bits(stretch.length - 64 * (words - 1));
  keep_within(can_lose_);

  const auto add_positions = [&](std::uint64_t first, std::uint64_t end) {
    job_.table.add_positions(first_cell + first, first_cell + end);
  };
  const Cover positions = keep_within(job_.shape.position);
  if (positions == Cover::All) add_positions(0, stretch.length);
  if (positions == Cover::Some) for_each_run(mask_.data(), stretch.length, add_positions);
  return all_go_on;
}

Work RowOutcomes::settle_words(std::size_t words, Bits* bits) {
  Work work = 6 * words * moves_.size();
  for (std::size_t i = 0; i < words; ++i, ++word_in_row_) {
    Bits open = bits[i];
    for (Moves& moves : moves_) {
      Bits& marks = moves.ring[word_in_row_ & (moves.ring.size() - 1)];
      if (marks != 0 && marks != all_bits) marks = repeat_in_word(marks, moves.period);
      open &= ~(marks & moves.allowed[i]);
    }
    const Bits losing = open == 0 ? 0 : losing_cells(open, i);
    for (Moves& moves : moves_) work += mark_ahead(moves, losing);
    bits[i] = losing;
  }
  return work;
}

/// With the one move n - 1, every other cell of each run of open cells loses. Adding 1 at the start of a run clears
/// it, which tells the runs that start on even places from the rest.
void RowOutcomes::settle_single_steps(std::size_t words, Bits* bits) {
  std::vector<Bits>& ring = moves_.front().ring;
  bits[0] &= ~std::exchange(ring[word_in_row_ % 2], 0);
  Bits open_before = 0;
  Bits carry = 0;
  for (std::size_t i = 0; i < words; ++i) {
    const Bits open = bits[i];
    const Bits even_starts = open & ~(open << 1 | open_before) & even_places;
    const Bits sum = open + (even_starts | carry);
    bits[i] = open & (sum ^ even_places);
    carry = static_cast<Bits>(sum < open);
    open_before = open >> 63;
  }
  word_in_row_ += words;
  ring[word_in_row_ % 2] = bits[words - 1] >> 63;
}

Bits RowOutcomes::losing_cells(Bits open, std::size_t word) const {
  Bits unguarded = 1;  // The losing cell is itself no longer open.
  bool has_guards = false;
  for (const Moves& moves : moves_) {
    if (moves.allowed[word] == all_bits) {
      unguarded |= moves.near;
    } else {
      has_guards = true;
    }
  }
  Bits losing = 0;
  while (open != 0) {
    const int place = std::countr_zero(open);
    losing |= Bits{1} << place;
    open &= ~(unguarded << place);
    if (!has_guards) continue;
    for (const Moves& moves : moves_) open &= ~(moves.near << place & moves.allowed[word]);
  }
  return losing;
}

Work RowOutcomes::mark_ahead(Moves& moves, Bits losing) const {
  Bits* ring = moves.ring.data();
  const std::uint64_t wrap = moves.ring.size() - 1;
  const std::uint64_t here = word_in_row_;
  const auto mark = [=](Bits cells, std::uint64_t offset) {
    ring[(here + offset / 64) & wrap] |= cells << (offset % 64);
    ring[(here + offset / 64 + 1) & wrap] |= cells >> 1 >> (63 - offset % 64);
  };
  Work work = 0;
  if (losing != 0) {
    for (Bits rest = losing & moves.reaching; rest != 0; rest &= rest - 1) mark(moves.near, std::countr_zero(rest));
    for (const std::uint64_t offset : moves.far) mark(losing, offset);
    work = 5 + std::popcount(losing) + 2 * moves.far.size();
  }
  if (moves.period != 0) mark(ring[here & wrap], moves.period);
  ring[here & wrap] = 0;
  return work;
}

}  // namespace gameproof::evaluator::tables
