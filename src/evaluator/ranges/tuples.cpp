// A variable takes its values in runs. Between two runs the rest of its range is narrowed again, which jumps over
// gaps, as between divisors or the members of a set. Runs double in length while narrowing gains nothing.
#include "evaluator/ranges/tuples.hpp"

#include <algorithm>

namespace gameproof::evaluator {
namespace {

constexpr std::int64_t first_stride = 12;
constexpr std::int64_t longest_stride = std::int64_t{1} << 40;
/// How long a scan without end goes on looking for an undefined point once it has a witness.
constexpr Work work_after_witness = 20'000;

Integer size_of(const Interval& range) { return range.high.value - range.low.value + 1; }

}  // namespace

Tuples::Tuples(Analysis& analysis, const Conditions& conditions, Values outer, Settings settings)
    : analysis_(analysis), conditions_(conditions), settings_(std::move(settings)), values_(std::move(outer)) {
  values_.resize(conditions.end_slot());
}

/// The variables before `depth` are fixed.
Box Tuples::box_at(std::size_t depth) const {
  Box box = box_of(values_);
  for (std::size_t i = depth; i < conditions_.variables.size(); ++i) {
    Interval& range = box[conditions_.first_slot + i];
    range = Interval::of(conditions_.variables[i]);
    if (settings_.shell) range = intersect(range, {-settings_.shell->outer, settings_.shell->outer});
  }
  return box;
}

Tuples::Step Tuples::open() {
  const std::size_t depth = levels_.size();
  const std::size_t slot = conditions_.first_slot + depth;
  Level level = {.direction = !settings_.descending.empty() && settings_.descending[depth] ? -1 : 1,
                 .trust = settings_.trust};
  Box box = box_at(depth);
  for (;; level.trust = Trust::Definedness) {
    const Ranges ranges(analysis_, conditions_, level.trust);
    const Narrowing result = ranges.narrow(box);
    if (depth == 0) is_defined_ = result.is_defined;
    if (result.is_empty) return Step::Done;
    ranges.close(box, slot);
    if (box[slot].is_finite()) break;
    if (result.is_defined || !settings_.may_trust)
      return ranges.is_endless(box, slot) ? Step::Endless : Step::Unbounded;
    has_trusted_ = true;
  }
  level.rest = box[slot];
  if (settings_.shell && slot + 1 == conditions_.end_slot() && settings_.shell->inner >= 0) {
    const Integer& inner = settings_.shell->inner;
    const auto is_inside = [&](const Integer& value) { return abs(value) <= inner; };
    if (std::all_of(values_.end() - 1 - static_cast<std::ptrdiff_t>(depth), values_.end() - 1, is_inside)) {
      level.other = intersect(level.rest, Interval::from(inner + 1));
      level.rest = intersect(level.rest, Interval::up_to(-inner - 1));
    }
  }
  levels_.push_back(std::move(level));
  return Step::Found;
}

/// Narrows what is left of the deepest level, and chooses the length of its next run. False if nothing is left.
bool Tuples::tighten(Level& level) {
  const std::size_t slot = conditions_.first_slot + levels_.size() - 1;
  const Ranges ranges(analysis_, conditions_, level.trust);
  const auto front = [&](const Interval& range) { return level.direction > 0 ? range.low.value : range.high.value; };
  Box box = box_at(levels_.size() - 1);
  box[slot] = level.rest;
  if (ranges.narrow(box).is_empty) return false;
  const Integer start = front(box[slot]);
  const Integer end = start + level.direction * (level.stride - 1);
  if (level.stride >= 4 * first_stride && size_of(box[slot]) > level.stride &&
      ranges.is_gap(box, slot, {std::min(start, end), std::max(start, end)})) {
    box[slot] = ranges.skip_gap(box, slot, level.direction, level.stride);
  }
  const bool has_jumped = abs(front(box[slot]) - front(level.rest)) > std::min(level.stride, first_stride);
  level.stride = has_jumped ? 1 : std::min(2 * level.stride, longest_stride);
  level.rest = box[slot];
  return true;
}

bool Tuples::advance(Level& level) {
  Integer& value = values_[conditions_.first_slot + levels_.size() - 1];
  analysis_.context().spend(value.is_small() ? 10 : 100 + value.bit_length() / 32);
  if (level.run > 0) {
    --level.run;
    value += level.direction;
    return true;
  }
  while (level.rest.is_empty() || (level.stride != 0 && !tighten(level))) {
    if (level.other.is_empty()) return false;
    level.rest = std::exchange(level.other, {1, 0});
  }
  if (level.stride == 0) level.stride = first_stride;
  const std::int64_t length = std::min(size_of(level.rest), Integer(level.stride)).small();
  Integer& front = level.direction > 0 ? level.rest.low.value : level.rest.high.value;
  value = front;
  front += level.direction * length;
  level.run = length - 1;
  return true;
}

Tuples::Step Tuples::next() {
  bool must_descend = !std::exchange(has_started_, true);
  while (must_descend || !levels_.empty()) {
    if (must_descend) {
      if (levels_.size() == conditions_.variables.size()) return Step::Found;
      const Step opened = open();
      if (opened == Step::Unbounded || opened == Step::Endless) return opened;
      if (levels_.empty()) break;
    }
    must_descend = advance(levels_.back());
    if (!must_descend) levels_.pop_back();
  }
  return Step::Done;
}

Scan::Scan(Analysis& analysis, const Conditions& conditions, Values outer, Work allowance)
    : analysis_(analysis),
      conditions_(conditions),
      outer_(std::move(outer)),
      allowance_(allowance),
      started_at_(analysis.context().budget->spent()) {
  tuples_.emplace(analysis, conditions, outer_, Tuples::Settings());
}

void Scan::note_witness() {
  if (!std::exchange(has_witness_, true))
    allowance_ = analysis_.context().budget->spent() - started_at_ + work_after_witness;
}

bool Scan::open_shell() {
  const Ranges::Outside rest = Ranges(analysis_, conditions_).outside(*hull_, radius_);
  if (!rest.nearest) return false;
  is_rest_defined_ = rest.is_defined;
  const Shell shell = {radius_, *rest.nearest + width_};
  radius_ = shell.outer;
  width_ += ceil_divide(width_, conditions_.variables.size());
  tuples_.emplace(analysis_, conditions_, outer_, Tuples::Settings{.shell = shell});
  return true;
}

Scan::Step Scan::next() {
  while (!has_witness_ || !(hull_ ? is_rest_defined_ : tuples_->is_defined())) {
    if (hull_ && analysis_.context().budget->spent() - started_at_ > allowance_) return Step::GaveUp;
    const Tuples::Step step = tuples_->next();
    if (step == Tuples::Step::Found) return Step::Found;
    if (step == Tuples::Step::Done) {
      if (hull_ && open_shell()) continue;
      break;
    }
    is_endless_ = step == Tuples::Step::Endless;
    hull_ = Ranges(analysis_, conditions_).hull(conditions_.box_at(outer_));
    return hull_ && open_shell() ? Step::Restart : Step::Done;
  }
  return Step::Done;
}

}  // namespace gameproof::evaluator
