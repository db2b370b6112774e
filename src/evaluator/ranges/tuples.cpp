#include "evaluator/ranges/tuples.hpp"

#include <algorithm>

#include "evaluator/ranges/list_tuples.hpp"

namespace gameproof::evaluator {
namespace {

/// How long a scan without end goes on looking for an undefined point once it has a witness.
constexpr Work work_after_witness = 20'000;
/// Shells widen as if a list were so many numbers.
constexpr std::size_t list_dimensions = 8;

}  // namespace

bool is_lexicographic(const Conditions& conditions) { return std::ranges::none_of(conditions.parts, is_list_equation); }

Tuples::Tuples(Analysis& analysis, const Conditions& conditions, Values outer, Settings settings)
    : analysis_(analysis), conditions_(conditions) {
  if (has_list(conditions.variables) || (!conditions.variables.empty() && !is_lexicographic(conditions))) {
    with_lists_ = std::make_unique<ListTuples>(analysis, conditions, std::move(outer), std::move(settings));
    return;
  }
  settings_ = std::move(settings);
  values_ = std::move(outer);
  values_.resize(conditions.end_slot());
}

Tuples::Tuples(Tuples&&) noexcept = default;
Tuples::~Tuples() = default;

const Values& Tuples::values() const { return with_lists_ ? with_lists_->values() : values_; }
bool Tuples::is_defined() const { return with_lists_ ? with_lists_->is_defined() : is_defined_; }
bool Tuples::has_trusted() const { return with_lists_ ? with_lists_->has_trusted() : has_trusted_; }

const Variable& Tuples::open_variable() const {
  return conditions_.variables[with_lists_ ? with_lists_->open_place().slot - conditions_.first_slot : levels_.size()];
}

std::string Tuples::open_term() const {
  const Variable& variable = open_variable();
  if (!variable.is_list) return variable.name;
  const std::string of_list = "(" + variable.name + ")";
  if (with_lists_->open_place().part == Place::Part::Length) return "len" + of_list;
  return with_lists_->is_open_below() ? "min" + of_list : "max" + of_list;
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
  Trust trust = settings_.trust;
  Box box = box_at(depth);
  for (;; trust = Trust::Definedness) {
    const Ranges ranges(analysis_, conditions_, trust);
    const Narrowing result = ranges.narrow(box);
    if (depth == 0) is_defined_ = result.is_defined;
    if (result.is_empty) return Step::Done;
    ranges.close(box, slot);
    if (box[slot].is_finite()) break;
    if (result.is_defined || !settings_.may_trust)
      return ranges.is_endless(box, slot) ? Step::Endless : Step::Unbounded;
    has_trusted_ = true;
  }
  Runs runs(slot, box[slot], !settings_.descending.empty() && settings_.descending[depth] ? -1 : 1);
  if (settings_.shell && slot + 1 == conditions_.end_slot() && settings_.shell->inner >= 0) {
    const Integer& inner = settings_.shell->inner;
    const auto is_inside = [&](const Integer& value) { return abs(value) <= inner; };
    if (std::all_of(values_.end() - 1 - static_cast<std::ptrdiff_t>(depth), values_.end() - 1, is_inside)) {
      runs.leave_out(inner);
    }
  }
  levels_.push_back({std::move(runs), trust});
  return Step::Found;
}

Tuples::Step Tuples::next() {
  if (with_lists_) return with_lists_->next();
  bool must_descend = !std::exchange(has_started_, true);
  while (must_descend || !levels_.empty()) {
    if (must_descend) {
      if (levels_.size() == conditions_.variables.size()) return Step::Found;
      const Step opened = open();
      if (opened == Step::Unbounded || opened == Step::Endless) return opened;
      if (levels_.empty()) break;
    }
    Level& level = levels_.back();
    must_descend = level.runs.advance(values_[level.runs.place().slot], {analysis_, conditions_, level.trust},
                                      [this] { return box_at(levels_.size() - 1); });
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
  width_ += ceil_divide(width_, conditions_.variables.size() + (has_list(conditions_.variables) ? list_dimensions : 0));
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
