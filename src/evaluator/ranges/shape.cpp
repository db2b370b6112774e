#include "evaluator/ranges/shape.hpp"

#include <algorithm>

namespace gameproof::evaluator {
namespace {

const Interval nothing = {1, 0};
const Interval zero = Interval::point(0);

Bound bound(std::size_t n) { return Integer(n); }

/// Ends the lists before the first place that has no member. False if that leaves none.
bool cut_at_gaps(Shape& shape) {
  const auto gap = std::ranges::find_if(shape.first, &Interval::is_empty);
  Interval lengths = Interval::from(0);
  if (gap != shape.first.end() || shape.later.is_empty()) lengths.high = Integer(gap - shape.first.begin());
  shape.length = intersect(shape.length, lengths);
  if (shape.length.is_empty()) return false;
  if (shape.length.high > bound(shape.first.size())) return true;
  shape.first.resize(static_cast<std::size_t>(shape.length.high.value.small()));
  shape.later = zero;
  return true;
}

/// What a place adds to the sum: nothing, in a list that ends before it.
Interval share_of(const Shape& shape, std::size_t place) {
  return shape.length.low > bound(place) ? shape.first[place] : join(shape.first[place], zero);
}

/// The other terms of a sum. An infinite end stays so, whichever term it came from.
Interval without_term(Interval total, const Interval& term) {
  if (total.low.is_finite()) total.low = total.low + -term.low;
  if (total.high.is_finite()) total.high = total.high + -term.high;
  return total;
}

/// Narrows the number and the range of the later members, which must add up to `wanted`.
void balance_later(Shape& shape, const Interval& count, const Interval& wanted) {
  const Bound spelled = bound(shape.first.size());
  Interval& later = shape.later;
  const Interval others = Interval{std::max(count.low + -1, Bound(0)), count.high + -1} * later;
  later = intersect(later, wanted + -others);
  if (later.is_empty()) return;
  if (later.low.sign() > 0 && wanted.high.is_finite()) {
    shape.length.high = std::min(shape.length.high, spelled + floor_divide(wanted.high.value, later.low.value));
  }
  if (wanted.low.sign() > 0) {
    const bool has_greatest = later.high.is_finite() && later.high.sign() > 0;
    const Integer fewest = has_greatest ? ceil_divide(wanted.low.value, later.high.value) : 1;
    shape.length.low = std::max(shape.length.low, spelled + fewest);
  }
}

/// Narrows the sum by the members, and the members and the length by the sum.
bool balance(Shape& shape) {
  Interval spelled = zero;
  for (std::size_t place = 0; place < shape.first.size(); ++place) spelled = spelled + share_of(shape, place);
  const Interval beyond = shape.length + -Interval::point(shape.first.size());
  const Interval count = {std::max(beyond.low, Bound(0)), beyond.high};
  const Interval total = spelled + count * shape.later;
  shape.sum = intersect(shape.sum, total);
  if (shape.sum.is_empty()) return false;
  if (shape.sum == total) return true;
  for (std::size_t place = 0; place < shape.first.size(); ++place) {
    const Interval others = without_term(total, share_of(shape, place));
    shape.first[place] = intersect(shape.first[place], shape.sum + -others);
  }
  if (count.high.sign() > 0) balance_later(shape, count, shape.sum + -spelled);
  return cut_at_gaps(shape);
}

bool is_one_list(const Shape& shape) {
  if (!shape.length.is_point() || !std::ranges::all_of(shape.first, &Interval::is_point)) return false;
  return shape.length.low == bound(shape.first.size()) ||
         (shape.later.is_point() && shape.length.low <= longest_spelled_out);
}

bool has(const Shape& shape, const List& list) {
  Integer sum;
  for (std::size_t place = 0; place < list.length(); ++place) {
    if (!shape.at(place).has(list[place])) return false;
    sum += list[place];
  }
  return shape.length.has(bound(list.length())) && shape.sum.has(sum);
}

}  // namespace

Shape Shape::of(const Interval& lists) {
  if (!lists.is_list()) return {};
  if (lists.shape) return *lists.shape;
  const List list = List::unboxed(lists.low.value);
  Shape shape = {.length = Interval::point(list.length()), .later = zero};
  shape.first.reserve(list.length());
  Integer sum;
  for (const Integer& member : list) {
    shape.first.push_back(Interval::point(member));
    sum += member;
  }
  shape.sum = Interval::point(sum);
  return shape;
}

Interval Shape::members(const Interval& places) const {
  const Interval reached = intersect(places, {0, length.high + -1});
  if (reached.is_empty()) return nothing;
  if (reached.low >= bound(first.size())) return later;
  auto place = static_cast<std::size_t>(reached.low.value.small());
  Interval hull = first[place];
  while (++place < first.size() && bound(place) <= reached.high) hull = join(hull, first[place]);
  return reached.high >= bound(first.size()) ? join(hull, later) : hull;
}

void Shape::spell_out(std::size_t places) {
  if (places > first.size()) first.resize(places, later);
}

Interval Shape::settled() && {
  if (sum.is_empty() || !cut_at_gaps(*this) || !balance(*this)) return nothing;
  if (!is_one_list(*this)) return {.shape = std::make_shared<const Shape>(std::move(*this))};
  Values fixed(static_cast<std::size_t>(length.low.value.small()));
  for (std::size_t place = 0; place < fixed.size(); ++place) fixed[place] = at(place).low.value;
  const List list(std::move(fixed));
  return has(*this, list) ? Interval::point(list.boxed()) : nothing;
}

Interval lengths_of(const Interval& lists) {
  if (!lists.is_list()) return Interval::from(0);
  return lists.shape ? lists.shape->length : Interval::point(List::unboxed(lists.low.value).length());
}

Interval members_of(const Interval& lists) {
  if (!lists.is_list()) return {};
  if (lists.shape) return lists.shape->members();
  const List list = List::unboxed(lists.low.value);
  if (list.is_empty()) return nothing;
  const auto [least, greatest] = std::ranges::minmax_element(list.members());
  return {*least, *greatest};
}

Interval only_sorted(const Interval& lists) {
  Shape shape = Shape::of(lists);
  for (std::size_t place = 1; place <= shape.first.size(); ++place) {
    Interval& member = place < shape.first.size() ? shape.first[place] : shape.later;
    member.low = std::max(member.low, shape.first[place - 1].low);
  }
  return std::move(shape).settled();
}

std::size_t detail_of(const Interval& lists) {
  if (!lists.is_list()) return 0;
  return 3 + (lists.shape ? lists.shape->first.size() : List::unboxed(lists.low.value).length());
}

Interval intersect_lists(const Interval& a, const Interval& b) {
  if (!a.is_list() || !b.is_list()) return a.is_list() ? a : b;
  if (a.shape == b.shape) return a.shape || a.low == b.low ? a : nothing;
  if (!a.shape) return has(*b.shape, List::unboxed(a.low.value)) ? a : nothing;
  if (!b.shape) return intersect_lists(b, a);
  Shape both = *a.shape;
  both.spell_out(b.shape->first.size());
  for (std::size_t place = 0; place < both.first.size(); ++place) {
    both.first[place] = intersect(both.first[place], b.shape->at(place));
  }
  both.length = intersect(both.length, b.shape->length);
  both.later = intersect(both.later, b.shape->later);
  both.sum = intersect(both.sum, b.shape->sum);
  return std::move(both).settled();
}

Interval join_lists(const Interval& a, const Interval& b) {
  if (a == b) return a;
  const Shape one = Shape::of(a);
  const Shape other = Shape::of(b);
  const auto either = [&](std::size_t place) {
    if (one.length.high <= bound(place)) return other.at(place);
    return other.length.high <= bound(place) ? one.at(place) : join(one.at(place), other.at(place));
  };
  const std::size_t spelled = std::max(one.first.size(), other.first.size());
  Shape hull = {.length = join(one.length, other.length), .later = either(spelled), .sum = join(one.sum, other.sum)};
  for (std::size_t place = 0; place < spelled; ++place) hull.first.push_back(either(place));
  return std::move(hull).settled();
}

Interval Place::in(const Box& box) const {
  const Interval& whole = box[slot];
  if (part == Part::Number) return whole;
  if (part == Part::Length) return lengths_of(whole);
  return whole.shape ? whole.shape->at(member) : Interval::point(List::unboxed(whole.low.value)[member]);
}

bool Place::set(Box& box, const Interval& range) const {
  if (part == Part::Number) return !(box[slot] = range).is_empty();
  Shape shape = Shape::of(box[slot]);
  if (part == Part::Member) shape.spell_out(member + 1);
  Interval& narrowed = part == Part::Member ? shape.first[member] : shape.length;
  narrowed = intersect(narrowed, range);
  return !(box[slot] = std::move(shape).settled()).is_empty();
}

Interval magnitudes(const Interval& range) {
  if (!range.is_list()) return abs(range);
  const Shape shape = Shape::of(range);
  Interval sizes = shape.length;
  for (std::size_t place = 0; place <= shape.first.size() && bound(place) < shape.length.high; ++place) {
    const Interval size = abs(shape.at(place));
    sizes.high = std::max(sizes.high, size.high);
    if (bound(place) < shape.length.low) sizes.low = std::max(sizes.low, size.low);
  }
  return sizes;
}

Interval within(const Interval& range, const Extent& extent) {
  const Interval numbers = {-extent.number, extent.number};
  if (!range.is_list()) return intersect(range, numbers);
  const Interval bounded = Shape{.length = {0, extent.length}, .later = numbers}.settled();
  return bounded.is_empty() ? bounded : intersect(range, bounded);
}

}  // namespace gameproof::evaluator
