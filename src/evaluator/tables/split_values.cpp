// Conditions are tested for a stretch of heaps at once, so that a heap costs little more than its mex.
#include "evaluator/tables/split_values.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "evaluator/compiled/mover.hpp"

namespace gameproof::evaluator::tables {
namespace {

/// Stretches start short, since rules often treat the smallest heaps apart.
constexpr Word shortest_stretch = 16;
constexpr Word longest_stretch = 4096;
constexpr Word most_values = Word{1} << 32;
constexpr Work work_per_spending = work_per_millisecond / 100;
constexpr Work work_per_stretch_of_move = 300;

const char* const not_smaller = "a move leaves a heap that is no smaller";

std::optional<bool> removed_parity(const std::vector<Split>& splits) {
  const auto is_odd = [](const Split& split) { return split.removed % 2 != 0; };
  if (std::ranges::all_of(splits, is_odd)) return true;
  if (std::ranges::none_of(splits, is_odd)) return false;
  return std::nullopt;
}

Word value_at(const WordLinear& term, Word heap, Word parameter) {
  return term.constant + term.factor(0) * heap + term.factor(1) * parameter;
}

}  // namespace

SplitValues::SplitValues(Compiler& compiler, GameId game, std::uint64_t heaps)
    : compiler_(compiler),
      game_(game),
      rules_(read_split_rules(compiler.interpreter(), game, static_cast<Word>(heaps) - 1)),
      mex_(removed_parity(rules_.splits)),
      positions_(longest_stretch / 64),
      goes_on_(positions_) {
  mex_.reserve(heaps);
}

void SplitValues::reserve(std::uint64_t heaps) {
  if (heaps <= mex_.capacity()) return;
  if (!rules_.subtractions.empty()) {
    rules_ = read_split_rules(compiler_.interpreter(), game_, static_cast<Word>(heaps) - 1);
    stretch_ = {0, -1};
  }
  mex_.reserve(heaps);
}

std::string SplitValues::method() const {
  if (rules_.splits.empty()) return "Grundy values heap by heap; no move splits a heap in two at any place";
  const std::optional<std::size_t> rare = mex_.rare_heaps();
  if (rare) return fmt::format("Grundy values by the sparse-space method; {} of the heaps are rare", *rare);
  return "Grundy values by a search of each heap's pairs; the values show no sparse space";
}

void SplitValues::extend(Dense& dense, std::uint64_t end) {
  GAMEPROOF_REQUIRE(dense.settled == mex_.size());
  while (dense.settled < end) {
    const auto heap = static_cast<Word>(dense.settled);
    if (heap > stretch_.high) start_stretch(heap);
    const std::uint64_t place = heap - stretch_.low;
    const bool is_position = test_bit(positions_.data(), place);
    pairs_.clear();
    if (is_position && test_bit(goes_on_.data(), place)) {
      for (std::size_t i = 0; i < moves_.size(); ++i) {
        if (test_bit(moves_[i].may_play.data(), place)) add_options(rules_.moves[i], moves_[i], heap);
      }
      for (std::size_t i = 0; i < splits_.size(); ++i) {
        if (test_bit(splits_[i].may_play.data(), place)) add_pairs(rules_.splits[i], splits_[i], heap);
      }
      for (std::size_t i = 0; i < subtractions_.size(); ++i) {
        if (test_bit(subtractions_[i].may_play.data(), place)) add_options(rules_.subtractions[i], heap);
      }
      if (!rules_.other_routes.empty()) add_other_options(heap);
      work_ += moves_.size() + 4 * splits_.size();
    }
    const std::uint32_t value = mex_.next_value(pairs_, work_);
    if (is_position) dense.table->set(dense.settled, value);
    mex_.append(value);
    ++dense.settled;
    if (work_ < work_per_spending && dense.settled < end) continue;
    compiler_.interpreter().spend(std::exchange(work_, 0) + masks_.take_work());
  }
}

void SplitValues::start_stretch(Word first) {
  const Word length = std::clamp(first / 2, shortest_stretch, longest_stretch);
  const WordRange heaps = {first, first + length - 1};
  const Stretch stretch = {{first}, static_cast<std::uint64_t>(length)};
  masks_.fill(rules_.position, stretch, positions_.data());
  masks_.fill(rules_.goes_on, stretch, goes_on_.data());
  moves_.resize(rules_.moves.size(), {.may_play = positions_});
  splits_.resize(rules_.splits.size(), {.may_play = positions_});
  subtractions_.resize(rules_.subtractions.size(), {.may_play = positions_});
  const auto prepare = [&](MoveState& state, const Condition& guard, const Condition& allows) {
    std::vector<WordRange> bounds = {heaps, {}};
    masks_.fill(narrow(allows, bounds) ? guard : truth(false), stretch, state.may_play.data());
    state.values = bounds[1];
    work_ += work_per_stretch_of_move;
  };
  for (std::size_t i = 0; i < moves_.size(); ++i) {
    const LinearMove& move = rules_.moves[i];
    prepare(moves_[i], move.has_parameter ? truth(true) : move.allows, move.allows);
  }
  for (std::size_t i = 0; i < splits_.size(); ++i) {
    const Split& split = rules_.splits[i];
    prepare(splits_[i], split.guard, split.allows);
    splits_[i].band = band_of(split, heaps, work_);
  }
  for (std::size_t i = 0; i < subtractions_.size(); ++i) {
    masks_.fill(rules_.subtractions[i].guard, stretch, subtractions_[i].may_play.data());
  }
  stretch_ = heaps;
}

const Bits* SplitValues::allowed_values(MoveState& state, const Condition& allows, Word heap, WordRange values) {
  const Stretch stretch = {{heap, values.low}, static_cast<std::uint64_t>(values.high - values.low + 1)};
  if (state.allowed.size() <= stretch.words()) {
    compiler_.interpreter().budget->require_memory(2 * stretch.words() * sizeof(Bits), "the table");
    state.allowed.resize(2 * stretch.words());  // read_bits() reads one word too many.
  }
  masks_.fill(allows, stretch, state.allowed.data());
  work_ += 20 + stretch.words();
  return state.allowed.data();
}

void SplitValues::add_option(const LinearMove& move, Word heap, Word parameter) {
  std::uint32_t total = 0;
  for (const WordLinear& term : move.heaps) {
    const Word part = value_at(term, heap, parameter);
    require(part < heap, not_smaller);
    total ^= mex_.value(part);
  }
  mex_.add_option(total);
  work_ += 1 + move.heaps.size();
}

void SplitValues::add_options(const LinearMove& move, MoveState& state, Word heap) {
  if (!move.has_parameter) return add_option(move, heap, 0);
  const WordRange values = state.values;
  require(values.low > -most_values && values.high < most_values, "a parameter of a move has no known bound");
  const Bits* allowed = allowed_values(state, move.allows, heap, values);
  for_each_run(allowed, values.high - values.low + 1, [&](std::uint64_t first, std::uint64_t end) {
    const Word low = values.low + static_cast<Word>(first);
    const Word high = values.low + static_cast<Word>(end) - 1;
    if (move.heaps.size() == 1 && std::abs(move.heaps[0].factor(1)) == 1) {
      const auto [least, greatest] =
          std::minmax({value_at(move.heaps[0], heap, low), value_at(move.heaps[0], heap, high)});
      require(greatest < heap, not_smaller);
      return mex_.add_heaps(least, 1, greatest - least + 1);
    }
    for (Word parameter = low; parameter <= high; ++parameter) add_option(move, heap, parameter);
  });
}

void SplitValues::add_options(const Subtraction& move, Word heap) {
  const auto most = static_cast<std::uint64_t>(heap - rules_.heaps.low);
  const std::span amounts(move.amounts.begin(), std::ranges::upper_bound(move.amounts, most));
  if (move.period == 0) return mex_.add_heaps_below(amounts);
  for (const std::uint32_t amount : amounts) {
    const std::uint64_t periods = (most - amount) / move.period;
    mex_.add_heaps(heap - amount - periods * move.period, move.period, periods + 1);
  }
}

void SplitValues::add_other_options(Word heap) {
  const std::shared_ptr<const Mover> mover = compiler_.mover(game_);
  Machine machine = {compiler_.interpreter()};
  Frame slots;
  slots[0] = heap;
  const auto add = [&](const Word* parts, std::size_t count) {
    std::uint32_t total = 0;
    for (std::size_t i = 0; i < count; ++i) {
      if (!mover->is_position(parts + i, machine)) return true;
      if (parts[i] < heap) total ^= mex_.value(parts[i]);
    }
    require(*std::max_element(parts, parts + count) < heap, not_smaller);
    mex_.add_option(total);
    return true;
  };
  for (const std::size_t route : rules_.other_routes) mover->each_target_of(route, slots.data(), machine, add);
  require(!machine.is_stuck, "a move is undefined somewhere, or too large for machine words");
  work_ += 10;
}

void SplitValues::add_pairs(const Split& split, MoveState& state, Word heap) {
  const Word total = heap - split.removed;
  const WordRange smaller =
      state.band ? WordRange{state.band->least, (total - state.band->gap) / 2}
                 : WordRange{std::max<Word>(state.values.low, 0), std::min(state.values.high, total / 2)};
  if (total < 0 || smaller.is_empty()) return;
  Pairs pairs = {static_cast<std::uint64_t>(total), static_cast<std::uint64_t>(smaller.low),
                 static_cast<std::uint64_t>(smaller.high) + 1};
  if (!state.band) pairs.allowed = allowed_values(state, split.allows, heap, {0, smaller.high});
  if (total == heap && pairs.first == 0) {
    require(pairs.allowed != nullptr && !test_bit(pairs.allowed, 0), not_smaller);
    pairs.first = 1;
  }
  pairs_.push_back(pairs);
}

}  // namespace gameproof::evaluator::tables
