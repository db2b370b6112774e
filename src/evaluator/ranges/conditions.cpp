#include "evaluator/ranges/conditions.hpp"

#include <algorithm>
#include <functional>

#include "evaluator/ranges/linear.hpp"

namespace gameproof::evaluator {
namespace {

/// The least number in (below, above] that passes `test`, which `above` does.
template <typename Test>
Integer bisect(Integer below, Integer above, const Test& test) {
  while (above - below > 1) {
    Integer middle = floor_divide(below + above, 2);
    (test(middle) ? above : below) = middle;
  }
  return above;
}

}  // namespace

void Conditions::require(const ExprPtr& condition, Simplifier& simplifier) {
  for (ExprPtr& part : conjuncts(simplifier.simplify(condition))) parts.push_back(std::move(part));
}

void Conditions::require_defined(const ExprPtr& term) {
  if (!is_plainly_defined(*term)) parts.push_back(pairwise_equal({term}, {term}));
}

Conditions conditions_of_quantifier(const Expr& quantifier, Simplifier& simplifier) {
  Conditions conditions = {.first_slot = quantifier.index, .variables = quantifier.bound};
  conditions.require(quantifier.args[0], simplifier);
  const ExprPtr& body = quantifier.args[1];
  if (quantifier.op != Op::Sum && quantifier.op != Op::Collect)
    conditions.require(quantifier.op == Op::Forall ? make(Op::Not, {body}) : body, simplifier);
  return conditions;
}

/// Only the conditions before the first that may be undefined can rule a point out. As they shrink the box, that
/// one may turn out to be defined after all.
Narrowing Ranges::narrow(Box& box) const {
  const Exprs& parts = parts_;
  std::size_t defined = trust_ == Trust::Definedness ? parts.size() : 0;
  const std::size_t rounds = conditions_.variables.size() + (has_list(conditions_.variables) ? 4 : 2);
  for (std::size_t round = 0; round < rounds; ++round) {
    analysis_.context().spend(50 + 10 * box.size());
    const Box before = box;
    for (std::size_t i = 0; i < parts.size(); ++i) {
      if (i == defined && analysis_.estimate(parts[i], box).may_be_undefined) break;
      defined = std::max(defined, i + 1);
      if (!analysis_.assume(parts[i], true, box)) return {.is_empty = true};
    }
    if (box == before) break;
  }
  return {.is_defined = defined == parts.size(), .defined_parts = defined};
}

bool Ranges::is_gap(Box box, const Place& place, const Interval& range) const {
  return !place.set(box, range) || narrow(box).is_empty;
}

Interval Ranges::skip_gap(const Box& box, const Place& place, int direction, const Integer& known_length) const {
  Interval range = facing(place.in(box), direction);
  const Integer start = range.low.value;
  range.low = bisect(start + known_length - 1, range.high.value, [&](const Integer& last) {
    return !is_gap(box, place, facing({start, last}, direction));
  });
  return facing(range, direction);
}

/// Whether all values in the slot's range lead to the same options, as the large k do in `max(n - k, 0)`.
bool Ranges::is_indifferent(const Box& box, std::size_t slot) const {
  const auto is_fixed = [&](const ExprPtr& output) {
    return !mentions_slot(*output, slot) || analysis_.estimate(output, box).range.is_point();
  };
  const auto holds = [&](const ExprPtr& part) {
    return !mentions_slot(*part, slot) || analysis_.estimate(part, box).is_surely_true();
  };
  return !conditions_.outputs.empty() && !conditions_.has_result(std::not_fn(is_fixed)) &&
         std::ranges::all_of(parts_, holds);
}

/// Where to look for the end of a range that begins at `start`: ever further, to well beyond the box's own numbers.
Values Ranges::horizons(const Box& box, const Bound& start) {
  std::size_t bits = 0;
  for (const Interval& range : box) {
    const Interval numbers = range.is_list() ? magnitudes(range) : range;
    bits = std::max({bits, numbers.low.value.bit_length(), numbers.high.value.bit_length()});
  }
  Values found = {start.value + 1};
  for (Integer step = 4; step.bit_length() <= std::min<std::size_t>(2 * bits + 130, 1 << 16); step *= step) {
    found.push_back(start.value + step);
  }
  return found;
}

bool Ranges::close_end(Box& box, const Place& place, int side) const {
  Interval range = facing(place.in(box), side);
  if (range.high.is_finite()) return true;
  Box tail;
  bool has_tail = false;
  const auto adds_nothing_after = [&](const Integer& last) {
    tail = box;
    has_tail = place.set(tail, facing(Interval::from(last), side));
    return (place.part == Place::Part::Number && is_indifferent(tail, place.slot)) ||
           is_gap(box, place, facing(Interval::from(last + 1), side));
  };
  Integer below = range.low.value - 1;
  for (const Integer& horizon : horizons(box, range.low)) {
    if (adds_nothing_after(horizon)) {
      range.high = bisect(below, horizon, adds_nothing_after);
      break;
    }
    if (has_tail && !narrow(tail).is_empty && facing(place.in(tail), side).high.is_finite()) {
      range.high = facing(place.in(tail), side).high;
      break;
    }
    below = horizon;
  }
  return place.set(box, facing(range, side));
}

bool Ranges::close(Box& box, const Place& place) const { return close_end(box, place, 1) && close_end(box, place, -1); }

/// One variable's end may show only once another is fixed, as in `a <= 9 and b <= grundy(a)`.
std::optional<Box> Ranges::hull(Box box, std::size_t most_cases) const {
  for (std::size_t slot = conditions_.first_slot; slot < conditions_.end_slot(); ++slot) {
    if ((slot == conditions_.first_slot || !box[slot].is_finite()) && narrow(box).is_empty) return std::nullopt;
    if (!close(box, {slot, box[slot].is_list() ? Place::Part::Length : Place::Part::Number})) return std::nullopt;
  }
  const auto variables = box.begin() + static_cast<std::ptrdiff_t>(conditions_.first_slot);
  const auto few = std::find_if(variables, box.end(), [&](const Interval& range) {
    return range.is_finite() && !range.is_point() && range.high.value - range.low.value < most_cases;
  });
  const auto is_finite = [](const Interval& range) { return magnitudes(range).is_finite(); };
  if (few == box.end() || std::all_of(variables, box.end(), is_finite)) return box;

  const Integer cases = few->high.value - few->low.value + 1;
  std::optional<Box> joined;
  for (Integer value = few->low.value; value <= few->high.value; value += 1) {
    Box one = box;
    one[few - box.begin()] = Interval::point(value);
    const std::optional<Box> part = hull(std::move(one), most_cases / cases.small());
    if (!part) continue;
    if (!std::all_of(part->begin() + (variables - box.begin()), part->end(), is_finite)) return box;
    join_into(joined, *part);
  }
  return joined;
}

void Ranges::note_outside(Box part, std::size_t slot, const Integer& radius, Outside& found) const {
  const Narrowing result = narrow(part);
  if (result.is_empty || magnitudes(part[slot]).high <= radius) return;
  Integer nearest = radius + 1;
  for (std::size_t i = conditions_.first_slot; i < part.size(); ++i) {
    nearest = std::max(nearest, magnitudes(part[i]).low.value);
  }
  if (!found.nearest || nearest < *found.nearest) found.nearest = nearest;
  found.is_defined = found.is_defined && result.is_defined;
}

Ranges::Outside Ranges::outside(const Box& box, const Integer& radius) const {
  Outside found;
  for (std::size_t slot = conditions_.first_slot; slot < conditions_.end_slot(); ++slot) {
    if (box[slot].is_list()) {
      note_outside(box, slot, radius, found);
      continue;
    }
    for (const int side : {1, -1}) {
      Box part = box;
      part[slot] = intersect(part[slot], facing(Interval::from(radius + 1), side));
      if (!part[slot].is_empty()) note_outside(std::move(part), slot, radius, found);
    }
  }
  return found;
}

}  // namespace gameproof::evaluator
