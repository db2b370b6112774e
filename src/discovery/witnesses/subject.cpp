#include "discovery/witnesses/subject.hpp"

#include <algorithm>
#include <random>

#include "discovery/witnesses/algebra.hpp"

namespace gameproof::discovery {
namespace {

constexpr std::size_t dense_points = 500;
constexpr std::size_t points_of_each_size = 110;
constexpr std::size_t draws_for_each_point = 8;
constexpr std::int64_t sizes[] = {20, 45, 100, 400, 20'000};
/// A range of at most this many values is a player or a flag, and no heap.
constexpr int widest_flag = 2;

using Random = std::minstd_rand;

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

std::vector<Values> Subject::spread_points() {
  std::vector<Values> points = first_points(dense_points);
  Random random;  // NOLINT(cert-msc32-c,cert-msc51-cpp): runs must repeat.
  for (const std::int64_t size : sizes) {
    const std::size_t enough = points.size() + points_of_each_size;
    for (std::size_t draw = 0; draw < draws_for_each_point * points_of_each_size && points.size() < enough; ++draw) {
      Values point;
      for (std::size_t slot = 0; slot < scope(); ++slot) {
        // Often one variable is much smaller than another, so that quotients vary too.
        const std::int64_t most = random() % 3 == 0 ? size / 5 : size;
        std::int64_t steps = static_cast<std::int64_t>(random()) % (scope() == 1 ? 10 * most : most);
        while (steps > 0 && !step_of(slot, steps)) steps = static_cast<std::int64_t>(random()) % steps;
        point.push_back(step_of(slot, steps).value_or(0));
      }
      if (admits(point)) points.push_back(std::move(point));
    }
  }
  budget.spend(500 * points.size());
  std::ranges::sort(points, comes_before);
  points.erase(std::unique(points.begin(), points.end()), points.end());
  return points;
}

void scramble(std::vector<Values>& points) {
  Random random;  // NOLINT(cert-msc32-c,cert-msc51-cpp): runs must repeat.
  for (std::size_t size = points.size(); size > 1; --size) std::swap(points[size - 1], points[random() % size]);
}

}  // namespace gameproof::discovery
