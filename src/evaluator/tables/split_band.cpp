// The pairs (n, i) of a band, or of one of its edges, lie in a trapezium. A linear term is least and greatest at the
// corners of that, so four values tell whether an atom is the same throughout.
#include "evaluator/tables/split_band.hpp"

#include <algorithm>
#include <array>

#include "evaluator/tables/masks.hpp"

namespace gameproof::evaluator::tables {
namespace {

using Kind = Condition::Kind;

constexpr Word widest_edge = 64;
constexpr Work work_per_atom = 15;

struct Corner {
  Word heap;
  Word twice_smaller;  // The middle of an odd sum is no integer.
};
using Trapezium = std::array<Corner, 4>;

Cover cover(bool is_always, bool is_never) {
  if (is_always) return Cover::All;
  return is_never ? Cover::None : Cover::Some;
}

Cover cover_of_atom(const Condition& atom, const Trapezium& corners) {
  WordRange twice = {endless, -endless};
  for (const Corner& corner : corners) {
    const Word value = 2 * atom.term.at({corner.heap, 0}) + atom.term.factor(1) * corner.twice_smaller;
    twice = {std::min(twice.low, value), std::max(twice.high, value)};
  }
  const WordRange values = {round_up<Word>(twice.low, 2), round_down<Word>(twice.high, 2)};
  if (atom.kind == Kind::NotNegative) return cover(values.low >= 0, values.high < 0);
  if (atom.kind == Kind::Residue) return Cover::Some;
  const bool meets = std::ranges::any_of(atom.members, [&](Word one) { return values.has(one); });
  const bool is_within = meets && values.low == values.high;
  return atom.kind == Kind::Member ? cover(is_within, !meets) : cover(!meets, is_within);
}

Cover cover_of(const Condition& condition, const Trapezium& corners, Work& work) {
  work += work_per_atom + condition.members.size();
  if (condition.is_atom()) return cover_of_atom(condition, corners);
  const Cover decisive = condition.kind == Kind::All ? Cover::None : Cover::All;
  Cover whole = condition.kind == Kind::All ? Cover::All : Cover::None;
  for (const Condition& part : condition.parts) {
    const Cover own = cover_of(part, corners, work);
    if (own == decisive) return own;
    if (own == Cover::Some) whole = own;
  }
  return whole;
}

}  // namespace

std::optional<Band> band_of(const Split& split, WordRange heaps, Work& work) {
  // Between two edges, each of which gives twice the smaller heap for a whole one.
  const auto cover_between = [&](const auto& inner, const auto& outer) {
    const Trapezium corners = {{{heaps.low, inner(heaps.low)},
                                {heaps.low, outer(heaps.low)},
                                {heaps.high, inner(heaps.high)},
                                {heaps.high, outer(heaps.high)}}};
    return cover_of(split.allows, corners, work);
  };
  Band band;
  const auto at_least = [&](Word /*heap*/) { return 2 * band.least; };
  const auto at_gap = [&](Word heap) { return heap - split.removed - band.gap; };
  while (band.least < widest_edge && cover_between(at_least, at_least) == Cover::None) ++band.least;
  while (band.gap < widest_edge && cover_between(at_gap, at_gap) == Cover::None) ++band.gap;
  if (at_gap(heaps.low) < at_least(heaps.low) || cover_between(at_least, at_gap) != Cover::All) return std::nullopt;
  return band;
}

}  // namespace gameproof::evaluator::tables
