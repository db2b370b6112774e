#include "discovery/survey.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "core/limited.hpp"
#include "core/text.hpp"
#include "core/trace.hpp"

namespace gameproof::discovery {
namespace {

constexpr double most_cells = 1.5e6;
constexpr double fewest_cells = 16;
constexpr std::size_t positions_to_look_below = 32;
constexpr Work cell_work = 100;
constexpr Work hurried_cell_work = work_per_millisecond / 2;
constexpr Work first_table_work = 250 * work_per_millisecond;

/// An axis counts as bounded if the box goes this far beyond its last position.
std::int32_t margin(const Axis& axis) { return axis.last < 6 ? 1 : 3; }

/// Values along each open axis: enough to show a small period three times, in a box that costs next to nothing.
std::int32_t first_width(std::size_t open_axes) {
  constexpr std::int32_t widths[] = {128, 128, 36, 15, 9, 6, 4, 4, 3, 3};
  return open_axes < std::size(widths) ? widths[open_axes] : 2;
}

std::size_t count_open(const std::vector<Axis>& axes) { return std::ranges::count_if(axes, &Axis::is_open); }

/// The values along the longest open axis; 0 if none is open.
std::int32_t open_width(const std::vector<Axis>& axes) {
  std::int32_t width = 0;
  for (const Axis& axis : axes) width = std::max(width, axis.is_open ? axis.last + 1 : 0);
  return width;
}

Values values_at(Point cell, const std::vector<Axis>& axes) {
  Values values;
  for (std::size_t i = 0; i < axes.size(); ++i) values.emplace_back(cell[i] - axes[i].depth);
  return values;
}

}  // namespace

Survey::Survey(evaluator::Evaluator& evaluator, const Module& module, GameId game, ValueKind kind, ExprPtr term)
    : evaluator_(evaluator),
      game_(module.games[game]),
      id_(game),
      kind_(kind),
      term_(std::move(term)),
      has_grown_(game_.variables.size()),
      has_both_signs_(game_.variables.size()) {}

bool Survey::next(Sample& sample, Budget& budget) {
  if (std::exchange(starts_anew_, false)) axes_.clear();
  if (axes_.empty()) {
    if (cells(first_box()) > most_cells) return false;
    sample = first_table(budget);
    return true;
  }
  if (count_open(axes_) == 0 && wanted_ == 0) return false;
  if (growth_ * static_cast<double>(last_work_) > static_cast<double>(budget.remaining()) / 2) return false;
  const std::vector<Axis> box = next_box();
  if (cells(box) > most_cells) return false;
  wanted_ = 0;
  sample = priced_table(box, budget.remaining() / 4 * 3, budget);
  return true;
}

Sample Survey::first_table(Budget& budget) {
  const auto cheap_table = [&](const std::vector<Axis>& box) {
    const Work work = std::min(first_table_work, budget.remaining() / 4);
    last_work_ = 0;
    std::optional<Sample> table = within_limit(Limit::Work, [&] { return priced_table(box, work, budget); });
    is_costly_ = is_costly_ || !table;
    return table;
  };
  std::vector<Axis> box = first_box();
  std::optional<Sample> table = cheap_table(box);
  while (!table && cells(box) > fewest_cells) {
    for (Axis& axis : box) axis.last /= 2;
    box = with_both_players(std::move(box));
    table = cheap_table(box);
  }
  if (!table) return priced_table(box, budget.remaining() / 4 * 3, budget);

  // A first look that found bounds is too short along the other axes to be worth a guess.
  while (!is_costly_ && open_width(axes_) > 0 && open_width(axes_) < first_width(count_open(axes_))) {
    box = next_box();
    if (cells(box) > most_cells) break;
    if (std::optional<Sample> longer = cheap_table(box)) table = std::move(longer);
  }
  return std::move(*table);
}

Sample Survey::priced_table(const std::vector<Axis>& box, Work work, Budget& budget) {
  Budget share = budget.share(work);
  Sample sample = measure(box, kind_, share);
  if (last_work_ > 0)
    growth_ = std::clamp(static_cast<double>(share.spent()) / static_cast<double>(last_work_), 4.0, 16.0);
  last_work_ = share.spent();
  find_bounds(sample);
  return sample;
}

Sample Survey::again(ValueKind kind, Budget& budget) {
  Sample sample = measure(axes_, kind, budget);
  for (std::size_t i = 0; i < axes_.size(); ++i) sample.axes[i].is_open = axes_[i].is_open;
  return sample;
}

bool Survey::include(const Values& position) {
  const Integer reach = magnitude(position);
  const bool is_near = reach < static_cast<std::int64_t>(most_cells);
  if (is_near) wanted_ = std::max(wanted_, static_cast<std::int32_t>(reach.small()));
  for (std::size_t i = 0; i < axes_.size(); ++i) {
    if (is_near && position[i] < 0) take_both_signs(i);
    if (axes_[i].is_open || (has_both_signs_[i] ? abs(position[i]) : position[i]) <= axes_[i].last) continue;
    axes_[i].is_open = true;
    has_grown_[i] = true;
  }
  return is_near;
}

void Survey::look_below_zero(const Sample& sample, Budget& budget) {
  std::vector<std::int32_t> point(sample.axes.size(), 0);
  std::size_t tried = 0;
  for (std::size_t cell = 0; cell < sample.labels.size() && tried < positions_to_look_below; ++cell) {
    if (cell == 0 || sample.is_position(cell)) {
      ++tried;
      for (std::size_t i = 0; i < point.size(); ++i) {
        if (!game_.variables[i].is_signed || has_both_signs_[i]) continue;
        Values below = values_at(point, sample.axes);
        below[i] = -1;
        if (evaluator_.is_position(id_, below, budget)) take_both_signs(i);
      }
    }
    sample.advance(point);
  }
}

void Survey::take_both_signs(std::size_t axis) {
  if (has_both_signs_[axis]) return;
  has_both_signs_[axis] = true;
  starts_anew_ = true;
}

double Survey::cells(const std::vector<Axis>& axes) const {
  double product = 1;
  for (std::size_t i = 0; i < axes.size(); ++i) product *= (has_both_signs_[i] ? 2.0 : 1.0) * axes[i].last + 1;
  return product;
}

std::string Survey::describe_box(const std::vector<Axis>& axes) const {
  std::vector<std::string> bounds;
  for (std::size_t i = 0; i < axes.size(); ++i) {
    const std::string& name = game_.variables[i].name;
    const std::string size = has_both_signs_[i] ? fmt::format("abs({})", name) : name;
    bounds.push_back(is_mover(i) ? "either player" : fmt::format("{} <= {}", size, axes[i].last));
  }
  return joined(bounds);
}

std::pair<Label, Mark> Survey::measure_position(const Values& position, ValueKind kind, Budget& budget) {
  if (kind == ValueKind::Outcome) {
    const Outcome outcome = evaluator_.outcome(id_, position, budget);
    return {outcome == Outcome::Loss ? 1 : 0, outcome == Outcome::Draw ? Mark::Drawn : Mark::None};
  }
  const std::optional<Integer> value =
      term_ ? evaluator_.evaluate(term_, position, budget) : evaluator_.value(id_, kind, position, budget);
  if (!value || (kind == ValueKind::Remoteness && *value == no_remoteness)) return {no_position, Mark::Undefined};
  if (abs(*value) > greatest_label) return {no_position, Mark::Undecided};
  return {value->small(), Mark::None};
}

Sample Survey::measure_both_signs(const std::vector<Axis>& axes, ValueKind kind, Budget& budget) {
  Sample sample{.kind = kind, .variables = make_variables(game_.variables)};
  for (std::size_t i = 0; i < axes.size(); ++i) {
    const std::int32_t depth = has_both_signs_[i] ? axes[i].last : 0;
    sample.axes.push_back({.last = axes[i].last + depth, .depth = depth});
  }
  const auto size = static_cast<std::size_t>(cells(axes));
  budget.require_memory(size * sizeof(Label), "the table to guess from");
  sample.labels.assign(size, no_position);
  std::vector<std::int32_t> point(axes.size(), 0);
  bool has_undecided = false;
  for (std::size_t cell = 0; cell < size; ++cell, sample.advance(point)) {
    budget.spend(cell_work);
    const Values position = values_at(point, sample.axes);
    if (!evaluator_.is_position(id_, position, budget)) continue;
    // A search that decides nothing is dear, and where there is one there are many.
    Budget share = budget.share(has_undecided ? hurried_cell_work : budget.remaining());
    const std::pair<Label, Mark> undecided = {no_position, Mark::Undecided};
    const auto measure_it = [&] { return measure_position(position, kind, share); };
    const auto decide = [&] { return within_limit(Limit::Size, measure_it).value_or(undecided); };
    const auto [label, mark] = has_undecided ? within_limit(Limit::Work, decide).value_or(undecided) : decide();
    has_undecided = has_undecided || (mark == Mark::Undecided && game_.allows_endless_play);
    sample.labels[cell] = label;
    if (mark == Mark::None) continue;
    sample.marks.resize(size);
    sample.marks[cell] = mark;
  }
  return sample;
}

Sample Survey::measure(const std::vector<Axis>& axes, ValueKind kind, Budget& budget) {
  const std::string_view contents = term_ ? "the term" : facts_of(kind).plural;
  const TraceStep step(budget, fmt::format("table of {} for {}", contents, describe_box(axes)));
  evaluator::TableRequest request{.game = id_, .kind = kind, .term = term_};
  for (const Axis& axis : axes) request.last.push_back(static_cast<std::uint64_t>(axis.last));
  Sample sample = std::count(has_both_signs_.begin(), has_both_signs_.end(), true) > 0
                      ? measure_both_signs(axes, kind, budget)
                      : sample_of(evaluator_.table(request, budget), kind, make_variables(game_.variables), budget);
  sample.givens = game_.givens.size();
  sample.has_mover = !game_.players.empty();
  sample.has_draws = kind == ValueKind::Outcome && has_draws(game_);
  return sample;
}

std::vector<Axis> Survey::with_both_players(std::vector<Axis> box) const {
  if (!game_.players.empty()) box[mover_slot(game_)] = {.last = 1, .is_open = false};
  return box;
}

std::vector<Axis> Survey::first_box() const {
  const std::size_t dimension = game_.variables.size() - (game_.players.empty() ? 0 : 1);
  const std::int32_t width = dimension == 1 ? first_width(1) : std::min(first_width(dimension), 12);
  return with_both_players(std::vector<Axis>(game_.variables.size(), {.last = width - 1}));
}

std::vector<Axis> Survey::next_box() const {
  const std::size_t open = count_open(axes_);
  const std::int32_t reached = open_width(axes_);
  const double factor = std::pow(is_costly_ ? 2.0 : 4.0, 1.0 / static_cast<double>(std::max<std::size_t>(open, 1)));
  const bool is_first = !is_costly_ && reached < first_width(open);
  std::int32_t width =
      is_first ? first_width(open) : std::max(reached + 1, static_cast<std::int32_t>(std::lround(reached * factor)));

  // One more layer shows whether a bounded axis still ends where it did.
  const auto box = [&](std::int32_t last) {
    std::vector<Axis> axes = axes_;
    for (Axis& axis : axes) axis.last = axis.is_open ? last : axis.last + 1;
    return with_both_players(std::move(axes));
  };
  const std::int32_t least = is_first ? 2 * reached : width;
  while (width > least && cells(box(width - 1)) > most_cells / 8) --width;
  return wanted_ >= width && cells(box(wanted_)) <= most_cells / 8 ? box(wanted_) : box(width - 1);
}

void Survey::find_bounds(Sample& sample) {
  const std::vector<std::int32_t> greatest = sample.greatest_coordinates();
  std::vector<Axis> axes = sample.axes;
  for (Axis& axis : axes) axis = {.last = axis.last - axis.depth};
  for (std::size_t i = 0; i < axes.size(); ++i) {
    if (is_mover(i)) continue;
    const bool was_closed = !axes_.empty() && !axes_[i].is_open;
    if (was_closed && greatest[i] > axes_[i].last) has_grown_[i] = true;
    if (greatest[i] >= 0 && (was_closed || greatest[i] + margin(axes[i]) <= axes[i].last) && !has_grown_[i])
      axes[i] = {greatest[i], false};
  }
  std::vector<Axis> kept = axes;
  for (std::size_t i = 0; i < kept.size(); ++i) {
    kept[i].depth = sample.axes[i].depth;
    kept[i].last += kept[i].depth;
  }
  sample.crop(kept);
  description_ = describe_box(axes);
  axes_ = std::move(axes);
}

}  // namespace gameproof::discovery
