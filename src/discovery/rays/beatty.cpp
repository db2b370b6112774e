// The slope gives the factor. Each loser then confines the offset to an interval of length 1, and the simplest number
// within all of those is taken.
#include "discovery/rays/beatty.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <span>

#include "discovery/sets.hpp"
#include "discovery/syntax.hpp"
#include "language/roots.hpp"

namespace gameproof::discovery {
namespace {

constexpr std::int64_t greatest_offset_cost = 24;
constexpr std::int32_t last_corrected = 143;
constexpr Work loser_work = 10;

/// For each difference of the heaps that is `remainder` modulo `step`, the smaller is floor(factor * it + offset).
struct BeattyRay {
  std::int64_t step = 1;
  std::int64_t remainder = 0;
  Quadratic factor;
  Quadratic offset;

  friend bool operator==(const BeattyRay&, const BeattyRay&) = default;
};

std::int64_t difference(Pair position) { return std::abs(position.a - position.b); }

Quadratic in_lowest_terms(Quadratic x) {
  const std::int64_t common = std::gcd(std::gcd(x.whole, x.roots), x.divisor) * (x.divisor < 0 ? -1 : 1);
  return {x.whole / common, x.roots / common, x.divisor / common, x.radicand};
}

/// 1 / (slope - 1): the smaller heap divided by the difference.
Quadratic factor_for(Quadratic slope) {
  const std::int64_t whole = slope.whole - slope.divisor;
  const std::int64_t norm = whole * whole - slope.roots * slope.roots * slope.radicand;
  return in_lowest_terms({slope.divisor * whole, -slope.divisor * slope.roots, norm, slope.radicand});
}

/// A number from `low` on and below `high`, whose divisor is a small multiple of the factor's.
std::optional<Quadratic> simplest_offset(double low, double high, Quadratic factor) {
  constexpr double rounding_error = 1e-9;
  for (std::int64_t cost = 1; cost <= greatest_offset_cost; ++cost) {
    for (std::int64_t multiple = 1; multiple <= cost; ++multiple) {
      if (cost % multiple != 0) continue;
      for (const std::int64_t roots : {cost / multiple - 1, 1 - cost / multiple}) {
        Quadratic offset = {0, roots, multiple * factor.divisor, factor.radicand};
        const double missing = (low - offset.value()) * static_cast<double>(offset.divisor);
        offset.whole = static_cast<std::int64_t>(std::ceil(missing - rounding_error));
        if (offset.value() < high - rounding_error) return in_lowest_terms(offset);
      }
    }
  }
  return std::nullopt;
}

std::optional<BeattyRay> fit(const Ray& ray, Quadratic slope, Budget& budget) {
  const std::span<const Pair> losers = ray.losers();
  budget.spend(loser_work * losers.size());
  const std::int64_t step = difference(losers[1]) - difference(losers[0]);
  const auto is_other_step = [&](Pair one, Pair next) { return difference(next) - difference(one) != step; };
  if (step <= 0 || std::ranges::adjacent_find(losers, is_other_step) != losers.end()) return std::nullopt;

  const Quadratic factor = factor_for(slope);
  const auto least_offset = [real = factor.value()](Pair loser) {
    return static_cast<double>(std::min(loser.a, loser.b)) - real * static_cast<double>(difference(loser));
  };
  const auto [lowest, highest] = std::ranges::minmax(losers, {}, least_offset);
  const std::optional<Quadratic> offset = simplest_offset(least_offset(highest), least_offset(lowest) + 1, factor);
  if (!offset) return std::nullopt;
  return BeattyRay{step, difference(losers[0]) % step, factor, *offset};
}

ExprPtr formula_for(const BeattyRay& ray, const ExprPtr& smaller, const ExprPtr& gap) {
  const auto surd = [](Quadratic x) { return language::Surd{x.whole, x.roots, x.divisor}; };
  std::vector<language::SurdMultiple> sum = {{surd(ray.factor), {gap}}};
  if (ray.offset.whole != 0 || ray.offset.roots != 0) sum.push_back({surd(ray.offset), {}});
  const ExprPtr equation = make(Op::Equal, {smaller, language::floor_of_sum(sum, ray.factor.radicand)});
  return ray.step == 1 ? equation : all_of({residue_among(gap, ray.step, {ray.remainder}), equation});
}

}  // namespace

ExprPtr guess_beatty_pairs(const std::vector<Ray>& rays, const std::vector<Quadratic>& slopes, const Sample& sample,
                           Budget& budget) {
  const ExprPtr& a = sample.variables[0];
  const ExprPtr& b = sample.variables[1];
  std::vector<BeattyRay> fitted;
  Exprs sides;
  for (std::size_t i = 0; i < rays.size(); ++i) {
    const std::optional<BeattyRay> ray = fit(rays[i], slopes[i], budget);
    if (!ray) return nullptr;
    fitted.push_back(*ray);
    const auto [smaller, greater] = rays[i].share() < 0.5 ? std::pair(a, b) : std::pair(b, a);
    const ExprPtr is_on_side = make(Op::LessEqual, {smaller, greater});
    sides.push_back(all_of({is_on_side, formula_for(*ray, smaller, minus(greater, smaller))}));
  }
  const bool is_symmetric = fitted.size() == 2 && fitted[0] == fitted[1];
  const ExprPtr pattern =
      is_symmetric ? formula_for(fitted[0], make(Op::Min, {a, b}), make(Op::Abs, {minus(a, b)})) : any_of(sides);
  std::vector<Axis> box = sample.axes;
  for (Axis& axis : box) axis.last = std::min(axis.last, last_corrected);
  return corrected(pattern, dataset_of(sample, box, budget), budget);
}

}  // namespace gameproof::discovery
