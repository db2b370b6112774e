// A search that narrows before each choice. A pattern is matched as soon as its other side is known. Otherwise the
// first open variable is chosen: a list's length first, then member by member. Each level keeps its narrowed box and
// the conditions that are still in doubt, so the deeper levels have less to do.
#include "evaluator/ranges/list_tuples.hpp"

#include <algorithm>

#include "core/vectors.hpp"
#include "evaluator/arithmetic/lists.hpp"
#include "evaluator/ranges/linear.hpp"

namespace gameproof::evaluator {
namespace {

/// So many lists are sooner tried than narrowed.
constexpr int few_lists = 32;
constexpr Work branch_work = 200;
constexpr Work detail_work = 60;

std::size_t detail_of_box(const Box& box) {
  std::size_t detail = box.size();
  for (const Interval& range : box) detail += range.shape ? detail_of(range) : 0;
  return detail;
}

/// Whether it can be evaluated without regard to the conditions that guard it.
bool is_cheap(const Expr& part) {
  return !contains(part, [](const Expr& node) {
    const Role role = role_of(node.op);
    return role == Role::Call || role == Role::Query || role == Role::Quantifier;
  });
}

/// What is to be chosen next of an open variable.
Place first_open_place(const Box& box, std::size_t slot) {
  const Interval& range = box[slot];
  if (!range.shape) return slot;
  if (!range.shape->length.is_point()) return {slot, Place::Part::Length};
  const std::vector<Interval>& first = range.shape->first;
  const auto open = std::ranges::find_if_not(first, &Interval::is_point);
  return {slot, Place::Part::Member, static_cast<std::size_t>(open - first.begin())};
}

/// Whether to count through the lists of one length: they are few, or nothing is left that could rule one out.
bool suits_odometer(const Shape& shape, bool is_free) {
  const auto size = [](const Interval& range) { return range.high + -range.low + 1; };
  const Integer later = shape.length.low.value - shape.first.size();
  Interval sums = Interval::point(later) * shape.later;
  Integer count = 1;
  for (std::size_t place = 0; place < shape.first.size() + (later > 0 ? 1 : 0); ++place) {
    if (!shape.at(place).is_finite()) return false;
    if (place < shape.first.size()) sums = sums + shape.first[place];
    const Integer repeats = place < shape.first.size() ? 1 : std::min(later, Integer(few_lists));
    for (int i = 0; i < repeats && count <= few_lists; ++i) count *= size(shape.at(place)).value;
  }
  return count <= few_lists || (is_free && sums == shape.sum);
}

/// Some value of a range, as near to 0 as may be.
Integer least_value(const Interval& range, Budget& budget) {
  if (!range.shape) return range.is_point() ? range.low.value : nearest_zero(range);
  pay_for_list(range.shape->length.low.value, budget);
  Values members(static_cast<std::size_t>(range.shape->length.low.value.small()));
  for (std::size_t place = 0; place < members.size(); ++place) members[place] = nearest_zero(range.shape->at(place));
  return List(std::move(members)).boxed();
}

}  // namespace

ListTuples::ListTuples(Analysis& analysis, const Conditions& conditions, Values outer, Settings settings)
    : analysis_(analysis), conditions_(conditions), settings_(std::move(settings)), values_(std::move(outer)) {
  Box box = conditions.box_at(values_);
  values_.resize(conditions.end_slot());
  if (settings_.shell) {
    if (!settings_.lengths) settings_.lengths = settings_.shell;
    const Extent outer_extent = {settings_.shell->outer, settings_.lengths->outer};
    for (Interval& range : std::span(box).subspan(conditions.first_slot)) range = within(range, outer_extent);
  }
  pending_ = {std::move(box), conditions.parts, settings_.trust};
}

/// Whether all its values belong to earlier shells. Requires a shell.
bool ListTuples::is_inside(const Interval& range) const {
  const Interval numbers = {-settings_.shell->inner, settings_.shell->inner};
  if (!range.is_list()) return numbers.covers(range);
  const Interval members = members_of(range);
  return lengths_of(range).high <= settings_.lengths->inner && (members.is_empty() || numbers.covers(members));
}

bool ListTuples::is_inside(const Box& box) const {
  return std::all_of(box.begin() + static_cast<std::ptrdiff_t>(conditions_.first_slot), box.end(),
                     [&](const Interval& range) { return is_inside(range); });
}

/// For the values at hand.
ListTuples::Outcome ListTuples::found() const {
  for (std::size_t slot = conditions_.first_slot; slot < values_.size(); ++slot) {
    if (!settings_.shell || !is_inside(Interval::point(values_[slot]))) return Step::Found;
  }
  return std::nullopt;
}

/// Copies the values that the box fixes. True if it fixes them all.
bool ListTuples::take_values(const Box& box) {
  bool is_complete = true;
  for (std::size_t slot = conditions_.first_slot; slot < box.size(); ++slot) {
    if (box[slot].is_point()) {
      values_[slot] = box[slot].low.value;
    } else {
      is_complete = false;
    }
  }
  return is_complete;
}

/// Evaluates the conditions whose variables all have their values. False if the first of all the conditions fails.
bool ListTuples::drop_settled_parts(Branch& branch) {
  Exprs& parts = branch.parts;
  for (auto part = parts.begin(); part != parts.end();) {
    analysis_.context().spend(30);
    const bool is_ready = !is_open(**part, branch.box) && (part == parts.begin() || is_cheap(**part));
    const std::optional<Integer> holds =
        is_ready ? analysis_.simplifier().semantics().speculate(*part, values_) : std::nullopt;
    if (holds == 0 && part == parts.begin()) return false;
    part = holds == 1 ? parts.erase(part) : part + 1;
  }
  return true;
}

/// A pattern may rule out all but its matches only if it, and each condition before it, is defined.
bool ListTuples::open_matches(Branch& branch, std::size_t defined_parts) {
  const auto is_plain = [](const ExprPtr& term) { return is_plainly_defined(*term); };
  for (std::size_t i = 0; i < branch.parts.size(); ++i) {
    const ExprPtr& part = branch.parts[i];
    std::optional<Matches> matches;
    if (is_list_equation(part)) matches = Matches::of(*part, branch.box, values_, analysis_.simplifier().semantics());
    if (matches && (i < defined_parts || std::ranges::all_of(matches->loose_members(), is_plain))) {
      if (matches->loose_members().empty()) branch.parts.erase(branch.parts.begin() + static_cast<std::ptrdiff_t>(i));
      std::vector<std::size_t> slots = matches->slots();
      push({std::move(branch), std::move(*matches), std::move(slots)});
      return true;
    }
    if (i >= defined_parts && !is_plain(part)) break;
  }
  return false;
}

void ListTuples::push(Level level) {
  level.is_last = true;
  for (std::size_t slot = conditions_.first_slot; slot < conditions_.end_slot(); ++slot) {
    if (!level.branch.box[slot].is_point() && !is_among(slot, level.slots)) level.is_last = false;
  }
  level.bytes = sizeof(Level) + detail_of_box(level.branch.box) * sizeof(Interval);
  if (!levels_.empty()) level.bytes += levels_.back().bytes;
  analysis_.context().budget->require_memory(level.bytes, "the search through lists");
  levels_.push_back(std::move(level));
}

/// Requires a finite range at the place.
void ListTuples::open_choices(Branch branch, const Place& place) {
  const std::size_t variable = place.slot - conditions_.first_slot;
  const bool descends = !settings_.descending.empty() && settings_.descending[variable];
  const int direction = descends && place.part != Place::Part::Length ? -1 : 1;
  if (place.part != Place::Part::Number) {
    const auto holds = [&](const ExprPtr& part) { return analysis_.estimate(part, branch.box).is_surely_true(); };
    const bool is_sorted = is_among(place.slot, conditions_.sorted_slots);
    const std::shared_ptr<const Shape> shape = branch.box[place.slot].shape;
    const bool is_member = place.part == Place::Part::Member;
    if (!is_member || !suits_odometer(*shape, false)) std::erase_if(branch.parts, holds);
    if (is_member && suits_odometer(*shape, branch.parts.empty() && !is_sorted)) {
      Odometer odometer(*shape, direction, is_sorted, *analysis_.context().budget);
      return push({std::move(branch), std::move(odometer), {place.slot}});
    }
  }
  Runs runs(place, place.in(branch.box), direction);
  if (settings_.shell && settings_.shell->inner >= 0) {
    const Integer& inner = (place.part == Place::Part::Length ? settings_.lengths : settings_.shell)->inner;
    Box near = branch.box;
    if (place.set(near, intersect(place.in(near), {-inner, inner})) && is_inside(near)) runs.leave_out(inner);
  }
  std::vector<std::size_t> slots;
  if (place.part == Place::Part::Number) slots.push_back(place.slot);
  push({std::move(branch), std::move(runs), std::move(slots)});
}

/// Opens the first variable that has a finite range.
ListTuples::Outcome ListTuples::choose(Branch branch, bool is_defined) {
  bool is_first = true;
  for (std::size_t slot = conditions_.first_slot; slot < conditions_.end_slot(); ++slot) {
    if (branch.box[slot].is_point()) continue;
    const Place place = first_open_place(branch.box, slot);
    if (std::exchange(is_first, false)) open_place_ = place;
    if (place.in(branch.box).is_finite()) {
      open_choices(std::move(branch), place);
      return std::nullopt;
    }
    Box closed = branch.box;
    if (!ranges(branch).close(closed, place)) return std::nullopt;
    if (closed[slot].is_point() || place.in(closed).is_finite()) {
      branch.box = std::move(closed);
      pending_ = std::move(branch);
      return std::nullopt;
    }
  }
  return refuse_or_trust(std::move(branch), is_defined);
}

/// Before it trusts the conditions it offers their least values, where a term such as `max(d)` is undefined if
/// anywhere.
ListTuples::Outcome ListTuples::refuse_or_trust(Branch branch, bool is_defined) {
  if (is_defined || !settings_.may_trust) {
    is_open_below_ = open_place_.in(branch.box).high.is_finite();
    return Ranges(analysis_, conditions_).is_endless(branch.box, open_place_) ? Step::Endless : Step::Unbounded;
  }
  for (std::size_t slot = conditions_.first_slot; slot < conditions_.end_slot(); ++slot) {
    values_[slot] = least_value(branch.box[slot], *analysis_.context().budget);
  }
  has_trusted_ = true;
  branch.trust = Trust::Definedness;
  pending_ = std::move(branch);
  return Step::Found;
}

ListTuples::Outcome ListTuples::descend(Branch branch) {
  Box& box = branch.box;
  analysis_.context().spend(branch_work + detail_work * detail_of_box(box));
  for (const std::size_t slot : conditions_.sorted_slots) {
    if ((box[slot] = only_sorted(box[slot])).is_empty()) return std::nullopt;
  }
  if (take_values(box)) return found();
  if ((settings_.shell && is_inside(box)) || !drop_settled_parts(branch)) return std::nullopt;
  const bool is_root = levels_.empty() && !has_trusted_;
  if (is_root) {
    is_defined_ = std::ranges::all_of(branch.parts, [](const ExprPtr& part) { return is_plainly_defined(*part); });
  }
  if (open_matches(branch, 0)) return std::nullopt;
  const Narrowing narrowing = ranges(branch).narrow(box);
  if (narrowing.is_empty) return std::nullopt;
  if (is_root) is_defined_ = narrowing.is_defined;
  if (take_values(box)) return found();
  if (open_matches(branch, narrowing.defined_parts)) return std::nullopt;
  return choose(std::move(branch), narrowing.is_defined);
}

bool ListTuples::advance(Level& level) {
  Budget& budget = *analysis_.context().budget;
  if (auto* matches = std::get_if<Matches>(&level.choices)) return matches->next(level.branch.box, values_, budget);
  if (auto* odometer = std::get_if<Odometer>(&level.choices)) return odometer->next(values_[level.slots[0]], budget);
  Runs& runs = std::get<Runs>(level.choices);
  if (!runs.advance(level.number, ranges(level.branch), [&] { return level.branch.box; })) return false;
  if (!level.slots.empty()) values_[level.slots[0]] = level.number;
  return true;
}

/// Empty if the choice leaves no list.
std::optional<ListTuples::Branch> ListTuples::chosen(const Level& level) const {
  Branch branch = level.branch;
  for (const std::size_t slot : level.slots) branch.box[slot] = Interval::point(values_[slot]);
  if (!level.slots.empty()) return branch;
  const Place& place = std::get<Runs>(level.choices).place();
  analysis_.context().spend(branch_work + detail_work * detail_of(branch.box[place.slot]));
  if (!place.set(branch.box, Interval::point(level.number))) return std::nullopt;
  return branch;
}

ListTuples::Step ListTuples::next() {
  while (pending_ || !levels_.empty()) {
    Outcome outcome;
    if (pending_) {
      outcome = descend(*std::exchange(pending_, std::nullopt));
    } else if (Level& level = levels_.back(); !advance(level)) {
      levels_.pop_back();
    } else if (level.is_last) {
      outcome = found();
    } else {
      pending_ = chosen(level);
    }
    if (outcome) return *outcome;
  }
  return Step::Done;
}

}  // namespace gameproof::evaluator
