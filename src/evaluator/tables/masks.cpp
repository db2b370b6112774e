// Along a row each atom of a condition is a run, a repeating pattern or a few single cells.
#include "evaluator/tables/masks.hpp"

#include <algorithm>
#include <utility>

namespace gameproof::evaluator::tables {
namespace {

using Kind = Condition::Kind;

constexpr Work work_per_node = 5;

/// A term along a stretch: first + step * place.
struct Progression {
  std::int64_t first;
  std::int64_t step;
  std::int64_t length;

  std::int64_t last() const { return first + step * (length - 1); }
};

Cover cover(bool holds) { return holds ? Cover::All : Cover::None; }

Cover mask_not_negative(const Progression& term, std::size_t words, Bits* bits) {
  if ((term.first >= 0) == (term.last() >= 0)) return cover(term.first >= 0);
  std::fill_n(bits, words, 0);
  if (term.step > 0) {
    fill_bits(bits, round_up(-term.first, term.step), term.length);
  } else {
    fill_bits(bits, 0, term.first / -term.step + 1);
  }
  return Cover::Some;
}

Cover mask_residue(const Condition& atom, const Progression& term, std::size_t words, Bits* bits, Work& work) {
  std::int64_t rest = residue(term.first, atom.modulus);
  const std::int64_t step = residue(term.step, atom.modulus);
  if (step == 0) return cover(rest < atom.width);
  const std::size_t period = std::min<std::size_t>(words, atom.modulus);  // In words.
  for (std::size_t i = 0; i < period; ++i) {
    const std::int64_t count = std::min<std::int64_t>(64, term.length - 64 * i);
    Bits word = 0;
    for (std::int64_t place = 0; place < count; ++place) {
      word |= static_cast<Bits>(rest < atom.width) << place;
      rest += step;
      if (rest >= atom.modulus) rest -= atom.modulus;
    }
    bits[i] = word;
    work += count;
  }
  for (std::size_t i = period; i < words; ++i) bits[i] = bits[i - period];
  return Cover::Some;
}

Cover mask_members(const Condition& atom, const Progression& term, std::size_t words, Bits* bits, Work& work) {
  const bool is_wanted = atom.kind == Kind::Member;
  const auto first = std::lower_bound(atom.members.begin(), atom.members.end(), std::min(term.first, term.last()));
  const auto end = std::upper_bound(first, atom.members.end(), std::max(term.first, term.last()));
  if (first == end || term.step == 0) return cover((first != end) == is_wanted);
  std::fill_n(bits, words, 0);
  for (auto value = first; value != end; ++value) {
    if ((*value - term.first) % term.step == 0) set_bit(bits, (*value - term.first) / term.step);
  }
  if (!is_wanted) invert(bits, words);
  work += 4 * (end - first);
  return Cover::Some;
}

}  // namespace

Cover MaskBuilder::fill(const Condition& condition, const Stretch& stretch, Bits* bits) {
  const Cover result = build(condition, stretch, bits);
  if (result != Cover::Some) std::fill_n(bits, stretch.words(), result == Cover::All ? all_bits : 0);
  return result;
}

void MaskBuilder::add_where(const Condition& condition, const Stretch& stretch, const Bits* bits, Bits* sum) {
  const std::size_t words = stretch.words();
  Bits* mask = scratch(0, words);
  const Cover result = build(condition, stretch, mask, 1);
  if (result == Cover::Some) intersect(mask, bits, words);
  if (result != Cover::None) unite(sum, result == Cover::All ? bits : mask, words);
}

Work MaskBuilder::take_work() { return std::exchange(work_, 0); }

Cover MaskBuilder::build(const Condition& condition, const Stretch& stretch, Bits* bits, std::size_t depth) {
  work_ += work_per_node;
  if (!condition.is_atom()) return mask_parts(condition, stretch, bits, depth);
  const Progression term{condition.term.at(stretch.start), condition.term.factor(stretch.start.size() - 1),
                         static_cast<std::int64_t>(stretch.length)};
  if (condition.kind == Kind::NotNegative) return mask_not_negative(term, stretch.words(), bits);
  if (condition.kind == Kind::Residue) return mask_residue(condition, term, stretch.words(), bits, work_);
  return mask_members(condition, term, stretch.words(), bits, work_);
}

Cover MaskBuilder::mask_parts(const Condition& condition, const Stretch& stretch, Bits* bits, std::size_t depth) {
  const bool needs_all = condition.kind == Kind::All;
  const std::size_t words = stretch.words();
  Cover whole = cover(needs_all);
  for (const Condition& part : condition.parts) {
    Bits* own = whole == Cover::Some ? scratch(depth, words) : bits;
    const Cover result = build(part, stretch, own, depth + 1);
    if (result == cover(!needs_all)) return result;
    if (result != Cover::Some) continue;
    whole = Cover::Some;
    work_ += words;
    if (own == bits) continue;
    if (needs_all) {
      intersect(bits, own, words);
    } else {
      unite(bits, own, words);
    }
  }
  return whole;
}

Bits* MaskBuilder::scratch(std::size_t depth, std::size_t words) {
  if (scratch_.size() <= depth) scratch_.resize(depth + 1);
  if (scratch_[depth].size() < words) scratch_[depth].resize(words);
  return scratch_[depth].data();
}

}  // namespace gameproof::evaluator::tables
