#include "discovery/witnesses/subject.hpp"

#include <algorithm>

#include "core/vectors.hpp"
#include "discovery/witnesses/algebra.hpp"

namespace gameproof::discovery {
namespace {

constexpr std::size_t dense_points = 500;
constexpr std::size_t points_of_each_size = 110;
constexpr std::size_t draws_for_each_point = 8;
constexpr std::int64_t sizes[] = {20, 45, 100, 400, 20'000};
constexpr std::int64_t greatest_magnification = 4;
/// A range of at most this many values is a player or a flag, and no heap.
constexpr int widest_flag = 2;

}  // namespace

Subject::Subject(const Module& declarations, const Claim& stated, evaluator::Evaluator& player, Oracle* known,
                 Budget& work)
    : module(declarations),
      claim(stated),
      evaluator(player),
      facts(known),
      budget(work),
      where(inlined(module, claim.where, scope())),
      body(inlined(module, claim.body, scope())),
      box_(evaluator::extend({}, 0, claim.variables)) {
  evaluator::Box narrowed = box_;
  if (evaluator.narrow(claim.where, evaluator::Interval::point(1), narrowed, budget)) box_ = std::move(narrowed);
}

std::optional<Integer> Subject::value(const ExprPtr& term, const Values& values) {
  if (term->op == Op::Variable) return values[term->index];
  if (term->op == Op::Number || term->op == Op::Truth) return term->value;
  return briefly([&](Budget& share) { return evaluator.evaluate(term, values, share); }).value_or(std::nullopt);
}

std::optional<Values> Subject::values(const Exprs& terms, const Values& values) {
  Values results;
  for (const ExprPtr& term : terms) {
    std::optional<Integer> result = value(term, values);
    if (!result) return std::nullopt;
    results.push_back(std::move(*result));
  }
  return results;
}

bool Subject::admits(const Values& values) {
  for (std::size_t slot = 0; slot < scope(); ++slot) {
    if (!box_[slot].has(values[slot])) return false;
  }
  return holds(claim.where, values);
}

std::optional<Integer> Subject::step_of(std::size_t slot, std::int64_t steps) const {
  const evaluator::Interval& range = box_[slot];
  Integer value = steps % 2 == 0 ? -steps / 2 : (steps + 1) / 2;
  if (range.high.is_finite()) value = range.high.value - steps;
  if (range.low.is_finite()) value = range.low.value + steps;
  return range.has(value) ? std::optional(value) : std::nullopt;
}

std::vector<Values> Subject::first_points(std::size_t count, bool is_sorted) {
  const auto is_heap = [&](std::size_t slot) { return slot >= claim.givens.size() && step_of(slot, widest_flag); };
  const auto cube = [&](std::int64_t side) {
    std::vector<Values> points = {{}};
    for (std::size_t slot = 0; slot < scope() && points.size() <= count; ++slot) {
      const bool ascends = is_sorted && slot > 0 && is_heap(slot) && is_heap(slot - 1);
      std::vector<Values> longer;
      for (const Values& point : points) {
        for (std::int64_t steps = 0; steps < side; ++steps) {
          budget.spend(50);
          const std::optional<Integer> next = step_of(slot, steps);
          if (!next) break;
          if (!ascends || *next >= point.back()) longer.emplace_back(point).push_back(*next);
        }
      }
      points = std::move(longer);
    }
    return points;
  };
  std::vector<Values> points;
  for (std::int64_t side = 1; side <= static_cast<std::int64_t>(count); side += 1 + side / 5) {
    std::vector<Values> more = cube(side);
    if (more.size() > count) break;
    points = std::move(more);
  }
  std::erase_if(points, [&](const Values& point) { return !admits(point); });
  return points;
}

std::int64_t Subject::below(std::int64_t bound) { return static_cast<std::int64_t>(random_()) % bound; }

/// Often one variable is much smaller than another, or all are close together.
Values Subject::random_point(std::int64_t size) {
  const std::int64_t spread = below(3) == 0 ? 2 + below(size / 4) : size;
  const std::int64_t base = spread < size ? below(size) : 0;
  Values point;
  for (std::size_t slot = 0; slot < scope(); ++slot) {
    std::int64_t steps = base + below(base == 0 && below(3) == 0 ? 1 + spread / 5 : spread);
    while (steps > 0 && !step_of(slot, steps)) steps = below(steps);
    point.push_back(step_of(slot, steps).value_or(0));
  }
  return point;
}

std::vector<Values> Subject::points_like(const Values& point, std::size_t draws) {
  std::vector<Values> points;
  for (std::size_t draw = 0; draw < draws; ++draw) {
    const std::int64_t factor = 1 + below(greatest_magnification);
    const auto moved = [&](const Integer& value) {
      return value * factor + (below(2) == 0 ? 0 : below(2 * factor + 1) - factor);
    };
    Values other = mapped(point, moved);
    if (admits(first_few(other, scope()))) points.push_back(std::move(other));
  }
  return points;
}

std::vector<Values> Subject::random_points(std::int64_t size, std::size_t count) {
  std::vector<Values> points;
  for (std::size_t draw = 0; draw < draws_for_each_point * count && points.size() < count; ++draw) {
    budget.spend(100 * scope());
    Values point = random_point(scope() == 1 ? 10 * size : size);
    if (!admits(point)) std::sort(point.begin() + std::ssize(claim.givens), point.end());
    if (admits(point)) points.push_back(std::move(point));
  }
  return points;
}

std::vector<Values> Subject::spread_points() {
  std::vector<Values> points = first_points(dense_points);
  if (points.size() < dense_points / 4) points = first_points(4 * dense_points);
  for (const std::int64_t size : sizes)
    points = concatenated(std::move(points), random_points(size, points_of_each_size));
  budget.spend(500 * points.size());
  std::ranges::sort(points, comes_before);
  points.erase(std::unique(points.begin(), points.end()), points.end());
  return points;
}

void scramble(std::vector<Values>& points) {
  std::minstd_rand random;  // NOLINT(cert-msc32-c,cert-msc51-cpp): runs must repeat.
  for (std::size_t size = points.size(); size > 1; --size) std::swap(points[size - 1], points[random() % size]);
}

}  // namespace gameproof::discovery
