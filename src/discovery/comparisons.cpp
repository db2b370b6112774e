#include "discovery/comparisons.hpp"

#include <algorithm>
#include <array>
#include <limits>

#include "discovery/sets.hpp"
#include "discovery/syntax.hpp"
#include "discovery/word_evaluation.hpp"

namespace gameproof::discovery {
namespace {

constexpr std::size_t most_axes = 3;
constexpr std::size_t points_per_trial = 256;

Exprs measures_of(const ExprPtr& x) {
  Exprs measures = {x, make(Op::BitLength, {x}), make(Op::Popcount, {x}), make(Op::BitLength, {plus(x, 1)})};
  for (const std::int64_t base : {3, 4, 5, 10}) measures.push_back(make(Op::DigitCount, {x, make_number(base)}));
  return measures;
}

/// The comparison that parts the two labels at these points, or null.
ExprPtr separating(const ExprPtr& left, const ExprPtr& right, const Dataset& data, const Indices& points,
                   Budget& budget) {
  constexpr std::int64_t beyond = std::numeric_limits<std::int32_t>::max();
  std::array<std::int64_t, 2> least = {beyond, beyond};  // Of left - right, for each label.
  std::array<std::int64_t, 2> greatest = {-beyond, -beyond};
  const Work each = work_of(*left) + work_of(*right);
  for (const std::uint32_t i : points) {
    budget.spend(each);
    const std::int64_t difference = value_of(*left, data.point(i)) - value_of(*right, data.point(i));
    const std::size_t label = data.labels[i] == 1 ? 1 : 0;
    least[label] = std::min(least[label], difference);
    greatest[label] = std::max(greatest[label], difference);
    if (least[0] <= greatest[1] && least[1] <= greatest[0]) return nullptr;
  }
  if (least[0] == beyond || least[1] == beyond) return nullptr;
  if (least[1] > greatest[0]) return comparison(Op::GreaterEqual, {1, -1}, least[1], {left, right});
  return comparison(Op::LessEqual, {1, -1}, greatest[1], {left, right});
}

}  // namespace

ExprPtr guess_comparison(const Dataset& data, Budget& budget) {
  const std::vector<std::size_t> open = data.open_axes();
  if (open.size() < 2 || open.size() > most_axes) return nullptr;
  const Indices trial = spread(data.far_points(), points_per_trial);
  Exprs guesses;
  const auto compare = [&](const ExprPtr& a, const ExprPtr& b) {
    const Exprs of_b = measures_of(b);
    for (const ExprPtr& left : measures_of(a)) {
      for (const ExprPtr& right : of_b) {
        const ExprPtr guess = separating(left, right, data, trial, budget);
        if (guess && agrees(*guess, data, budget)) guesses.push_back(guess);
      }
    }
  };
  for (const std::size_t first : open) {
    for (const std::size_t second : open) {
      if (first < second) compare(data.variables[first], data.variables[second]);
    }
  }
  return shortest(guesses);
}

}  // namespace gameproof::discovery
