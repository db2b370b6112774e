// For each length in turn, the heaps grow until that length's share of the work is spent. A winner among the drawn
// positions is followed down to a loser, because losers are rare and say far more.
#include "discovery/lists/examples.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "core/limited.hpp"
#include "core/list.hpp"
#include "core/text.hpp"
#include "core/trace.hpp"

namespace gameproof::discovery {
namespace {

constexpr std::size_t lengths_at_first = 7;
constexpr std::size_t further_lengths = 2;
constexpr std::size_t longest_list = 40;
constexpr std::int32_t heap_bounds[] = {1, 2, 3, 5, 8, 12, 18, 27, 40, 60};
constexpr std::size_t bounds_at_first = 7;
constexpr double most_points_to_take_all = 260;
constexpr std::int32_t small_number = 3;
constexpr std::int32_t usual_given = 6;
constexpr std::size_t draws_per_shape = 14;
constexpr std::size_t most_misses = 60;
constexpr Work point_work = 400;

/// Counts upwards, with each digit up to its own limit. False after the last.
bool advance(std::vector<std::int32_t>& digits, const std::vector<std::int32_t>& limits) {
  for (std::size_t i = digits.size(); i-- > 0;) {
    if (digits[i]++ < limits[i]) return true;
    digits[i] = 0;
  }
  return false;
}

}  // namespace

bool ListSurvey::widen(Work work, Budget& budget) {
  TraceStep step(budget, fmt::format("{} of lists", facts_of(question_.kind).plural));
  const std::size_t before = examples_.size();
  const std::size_t lengths = lengths_at_first + further_lengths * rounds_++;
  std::size_t lengths_met = 0;  // The rules may allow only long lists.
  for (std::size_t length = 0; length <= longest_list && lengths_met < lengths; ++length) {
    const std::size_t met = positions_met_;
    Budget share = budget.share(work / lengths);
    const bool is_done = within_limit(Limit::Work, [&] { draw_length(length, share); }).has_value();
    if (positions_met_ > met || !is_done || lengths_met > 0) ++lengths_met;
  }
  step.set_result(describe());
  return examples_.size() > before;
}

void ListSurvey::draw_length(std::size_t length, Budget& budget) {
  const std::size_t bounds = std::min(bounds_at_first + rounds_ - 1, std::size(heap_bounds));
  for (std::size_t i = 0; i < bounds; ++i) {
    const Shape shape = {length, heap_bounds[i]};
    if (rounds_ == 1) take_all(shape, budget);
    take_some(shape, budget);
  }
}

void ListSurvey::take_all(Shape shape, Budget& budget) {
  std::vector<std::int32_t> limits;
  for (const Variable& variable : question_.variables) {
    limits.insert(limits.end(), variable.is_list ? shape.length : 1, variable.is_list ? shape.greatest : small_number);
  }
  double points = 1;
  for (const std::int32_t limit : limits) points *= limit + 1;
  if (points > most_points_to_take_all) return;

  std::vector<std::int32_t> digits(limits.size(), 0);
  do {
    Values point;
    auto next = digits.begin();
    for (const Variable& variable : question_.variables) {
      const auto end = next + static_cast<std::ptrdiff_t>(variable.is_list ? shape.length : 1);
      point.push_back(variable.is_list ? List(Values(next, end)).boxed() : Integer(*next));
      next = end;
    }
    if (!known_.contains(point)) add(point, label_of(point, budget));
  } while (advance(digits, limits));
}

void ListSurvey::take_some(Shape shape, Budget& budget) {
  std::size_t misses = 0;
  for (std::size_t drawn = 0; drawn < draws_per_shape && misses < most_misses;) {
    const Values point = random_point(shape, misses);
    const Label label = label_of(point, budget);
    ++(label == no_position ? misses : drawn);
    const bool is_new = add(point, label);
    if (is_new && question_.kind == ValueKind::Outcome && label == 0) take_loser_below(point, budget);
  }
}

/// Lowers one heap of the last list, step by step.
void ListSurvey::take_loser_below(Values point, Budget& budget) {
  std::size_t slot = point.size() - 1;
  while (!point[slot].is_list()) --slot;
  Values heaps = List::unboxed(point[slot]).to_values();
  if (heaps.empty()) return;
  Integer& heap = heaps[random_() % heaps.size()];
  while (heap > 0) {
    heap -= 1;
    point[slot] = List(heaps).boxed();
    if (label_of(point, budget) != 1) continue;
    add(point, 1);
    return;
  }
}

/// After misses it tries what a `where` often asks for: heaps in order, larger numbers, lists of different lengths.
Values ListSurvey::random_point(Shape shape, std::size_t misses) {
  const auto number = [&](const Variable& variable, std::int32_t least, std::int32_t greatest) {
    const std::int32_t value = least + random_up_to(greatest - least);
    return variable.is_signed && random_up_to(3) == 0 ? -value : value;
  };
  const auto lists = std::ranges::count_if(question_.variables, &Variable::is_list);
  Values point;
  for (const Variable& variable : question_.variables) {
    if (!variable.is_list) {
      const std::int32_t usual = point.size() < question_.givens.size() ? usual_given : shape.greatest;
      point.emplace_back(number(variable, 0, usual + static_cast<std::int32_t>(misses / 2)));
      continue;
    }
    const bool is_shortened = lists > 1 && random_up_to(1) == 0;
    Values heaps(is_shortened ? random_() % (shape.length + 1) : shape.length);
    const std::int32_t least = misses > 0 ? random_up_to(1) : 0;
    for (Integer& heap : heaps) heap = number(variable, least, shape.greatest + least);
    if (misses % 3 != 0) std::ranges::sort(heaps);
    if (misses % 3 == 2) std::ranges::reverse(heaps);
    point.push_back(List(std::move(heaps)).boxed());
  }
  return point;
}

std::int32_t ListSurvey::random_up_to(std::int32_t greatest) {
  return static_cast<std::int32_t>(random_() % static_cast<std::uint32_t>(greatest + 1));
}

Label ListSurvey::label_of(const Values& point, Budget& budget) {
  budget.spend(point_work);
  if (evaluator_.evaluate(question_.where, point, budget) != Integer(1)) return no_position;
  ++positions_met_;
  const std::optional<Integer> value = evaluator_.evaluate(question_.query, point, budget);
  return value && value->is_small() ? value->small() : no_position;
}

bool ListSurvey::add(const Values& point, Label label) {
  if (label == no_position || !known_.insert(point).second) return false;
  examples_.points.push_back(point);
  examples_.labels.push_back(label);
  for (const Integer& value : point) {
    if (value.is_list()) longest_ = std::max(longest_, List::unboxed(value).length());
  }
  return true;
}

bool ListSurvey::include(const Values& point, Budget& budget) {
  if (magnitude(point) > largest_example) return false;
  return within_limit(Limit::Work, [&] { return add(point, label_of(point, budget)); }).value_or(false);
}

bool ListSurvey::fits(const ExprPtr& guess, std::size_t first, Budget& budget) {
  for (std::size_t i = first; i < examples_.size(); ++i) {
    if (evaluator_.evaluate(guess, examples_.points[i], budget) != Integer(examples_.labels[i])) return false;
  }
  return true;
}

std::string ListSurvey::describe() const {
  return fmt::format("{}, with lists of up to {}", counted(examples_.size(), "position"), counted(longest_, "heap"));
}

}  // namespace gameproof::discovery
