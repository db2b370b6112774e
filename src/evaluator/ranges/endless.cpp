// Shows that a range has no end, which makes a count, a sum or a move an error and not just a limit.
#include <algorithm>

#include "evaluator/ranges/conditions.hpp"
#include "evaluator/ranges/linear.hpp"

namespace gameproof::evaluator {
namespace {

constexpr int periods_tried = 64;

bool is_linear_in(const ExprPtr& expr, std::size_t slot) {
  return std::ranges::all_of(Linear(expr).terms, [&](const Linear::Term& term) {
    return term.atom->op == Op::Variable || !mentions_slot(*term.atom, slot);
  });
}

/// Whether the slot enters only through remainders, so that the value repeats.
bool is_periodic_in(const Expr& expr, std::size_t slot) {
  if (expr.op == Op::Variable) return expr.index != slot;
  if (expr.op == Op::Even || expr.op == Op::Odd) return is_linear_in(expr.args[0], slot);
  if (expr.op == Op::Remainder || expr.op == Op::Divides) {
    const std::size_t modulus = expr.op == Op::Remainder ? 1 : 0;
    return !mentions_slot(*expr.args[modulus], slot) && is_linear_in(expr.args[1 - modulus], slot);
  }
  return std::ranges::all_of(expr.args, [&](const ExprPtr& arg) { return is_periodic_in(*arg, slot); });
}

}  // namespace

/// Whether the absolute value, or that of a member, grows beyond all bounds with the slot's, the other slots being
/// fixed.
bool Ranges::diverges(const ExprPtr& expr, const Box& box, std::size_t slot) const {
  const Exprs& args = expr->args;
  const auto varies = [&](const ExprPtr& arg) { return mentions_slot(*arg, slot); };
  const auto grows = [&](const ExprPtr& arg) { return diverges(arg, box, slot); };
  const auto range = [&](const ExprPtr& arg) { return analysis_.estimate(arg, box).range; };
  const auto may_be_zero = [&](const ExprPtr& arg) { return range(arg).has(0); };
  const Op op = expr->op;
  if (op == Op::Variable) return expr->index == slot;
  if (op == Op::Negate || op == Op::Abs || op == Op::Isqrt || op == Op::FloorPhi || op == Op::FloorRoot ||
      op == Op::Fib)
    return grows(args[0]);
  if (op == Op::List || op == Op::Concat) return std::ranges::any_of(args, grows);
  if (op == Op::Sorted) return grows(args[0]);
  if (op == Op::Add || op == Op::AddLists || op == Op::SubtractLists)
    return std::ranges::count_if(args, varies) == 1 && std::ranges::any_of(args, grows);
  if (op == Op::Multiply) return std::ranges::any_of(args, grows) && std::ranges::none_of(args, may_be_zero);
  if (op == Op::FloorDivide || op == Op::CeilDivide) return grows(args[0]) && !varies(args[1]);
  if (op == Op::Power)
    return (grows(args[0]) && range(args[1]).low >= 1) || (grows(args[1]) && range(args[0]).low >= 2);
  return false;
}

/// Whether the conditions hold again and again towards one end of the slot's range.
bool Ranges::recurs(Box box, std::size_t slot, int side) const {
  const Integer start = horizons(box, facing(box[slot], side).low).back();
  box[slot] = facing(Interval::from(start), side);
  const auto holds = [&](const ExprPtr& part) { return analysis_.estimate(part, box).is_surely_true(); };
  const auto grows = [&](const ExprPtr& output) { return diverges(output, box, slot); };
  if (!conditions_.outputs.empty() && !conditions_.has_result(grows)) return false;
  Exprs periodic;
  for (const ExprPtr& part : parts_) {
    if (holds(part)) continue;
    if (!is_periodic_in(*part, slot)) return false;
    periodic.push_back(part);
  }
  for (int offset = 0; offset < periods_tried; ++offset) {
    box[slot] = facing(Interval::point(start + offset), side);
    if (std::ranges::all_of(periodic, holds)) return true;
  }
  return false;
}

/// Gives each variable a value near 0, all but the one place. False if narrowing leaves none.
bool Ranges::fix_all_but(Box& box, const Place& spared) const {
  for (std::size_t slot = conditions_.first_slot; slot < conditions_.end_slot(); ++slot) {
    const auto fix = [&](const Place& place) {
      if (place.slot == spared.slot && place.part == spared.part && place.member == spared.member) return true;
      context().spend(50 * detail_of(box[slot]));
      return place.set(box, Interval::point(nearest_zero(place.in(box))));
    };
    if (!box[slot].is_list()) {
      fix(slot);
      continue;
    }
    const Place length(slot, Place::Part::Length);
    if (!fix(length) || length.in(box).low > longest_spelled_out) return false;
    for (std::size_t member = 0; length.in(box).low > Integer(member); ++member) {
      if (!fix({slot, Place::Part::Member, member})) return false;
    }
  }
  return true;
}

/// Whether the conditions hold for ever more copies of one number after the first members, or for ever larger values of
/// one member. The lists that are tried stand apart from the box, so all the conditions are asked.
bool Ranges::has_endless_lists(Box box, const Place& place) const {
  const Shape known = Shape::of(box[place.slot]);
  Shape ray = {.length = known.length, .first = known.first, .later = known.later};
  if (place.part == Place::Part::Length) {
    ray.length.low = known.length.low + 1;
    ray.later = Interval::point(nearest_zero(known.later));
  } else {
    const int side = place.in(box).high.is_finite() ? -1 : 1;
    ray.spell_out(place.member + 1);
    Interval& member = ray.first[place.member];
    member = facing(Interval::from(horizons(box, facing(member, side).low).back()), side);
  }
  box[place.slot] = std::move(ray).settled();
  const auto holds = [&](const ExprPtr& part) { return analysis_.estimate(part, box).is_surely_true(); };
  const auto grows = [&](const ExprPtr& output) { return diverges(output, box, place.slot); };
  return box[place.slot].shape && std::ranges::all_of(conditions_.parts, holds) &&
         (conditions_.outputs.empty() || conditions_.has_result(grows));
}

bool Ranges::is_endless(Box box, const Place& place) const {
  const std::size_t slot = place.slot;
  if (place.part == Place::Part::Number) {
    if (!fix_all_but(box, place)) return false;
    return (!box[slot].high.is_finite() && recurs(box, slot, 1)) ||
           (!box[slot].low.is_finite() && recurs(box, slot, -1));
  }
  if (place.part == Place::Part::Member) {
    return fix_all_but(box, place) && !place.in(box).is_finite() && has_endless_lists(std::move(box), place);
  }
  // One list that may meet the conditions, and then the same with more members.
  const Interval later = box[slot].shape->later;
  if (!place.set(box, Interval::point(place.in(box).low.value)) || !fix_all_but(box, place)) return false;
  Shape longer = Shape::of(box[slot]);
  box[slot] =
      Shape{.length = Interval::from(longer.length.low), .first = std::move(longer.first), .later = later}.settled();
  return has_endless_lists(std::move(box), place);
}

}  // namespace gameproof::evaluator
