#include "discovery/rays/slopes.hpp"

#include <cmath>
#include <map>
#include <numeric>

#include "core/numeration.hpp"

namespace gameproof::discovery {
namespace {

constexpr std::int32_t greatest_digit = 16;
constexpr std::int64_t greatest_divisor = 16;
constexpr std::int64_t most_roots = 6;
/// About the share of all slopes that are recognised by chance.
constexpr double greatest_chance = 0.1;
constexpr Work candidate_work = 40;

std::int64_t without_squares(std::int64_t n) {
  for (std::int64_t factor = 2; factor * factor <= n; ++factor) {
    while (n % (factor * factor) == 0) n /= factor * factor;
  }
  return n;
}

std::map<std::int64_t, std::vector<Numeration>> numerations_by_root() {
  std::map<std::int64_t, std::vector<Numeration>> all;
  for (std::int32_t p = 1; p <= greatest_digit; ++p) {
    for (std::int32_t q = -1; q <= p; ++q) {
      if (is_admissible_recurrence(p, q)) all[without_squares(p * p + 4 * q)].push_back(recurrence(p, q));
    }
  }
  return all;
}

/// Roughly, how many numbers between two whole ones are no less simple. For an irrational it is the discriminant of
/// its least polynomial, times the leading coefficient.
std::int64_t complexity(Quadratic x) {
  const std::int64_t leading = x.divisor * x.divisor;
  if (x.roots == 0) return leading;
  const std::int64_t square = x.roots * x.roots * x.radicand;
  const std::int64_t common = std::gcd(std::gcd(leading, 2 * x.whole * x.divisor), x.whole * x.whole - square);
  return 4 * leading * square / (common * common) * (leading / common);
}

}  // namespace

double Quadratic::value() const {
  const double root = std::sqrt(static_cast<double>(radicand));
  return (static_cast<double>(whole) + static_cast<double>(roots) * root) / static_cast<double>(divisor);
}

std::optional<Quadratic> recognise_slope(double slope, Budget& budget) {
  Quadratic best;
  double least_chance = greatest_chance;
  for (const auto& [radicand, numerations] : numerations_by_root()) {
    budget.spend(candidate_work * greatest_divisor * 2 * most_roots);
    for (std::int64_t divisor = 1; divisor <= greatest_divisor; ++divisor) {
      for (std::int64_t roots = -most_roots; roots <= most_roots; ++roots) {
        Quadratic near = {0, roots, divisor, radicand};
        near.whole = std::llround((slope - near.value()) * static_cast<double>(divisor));
        if (std::gcd(std::gcd(near.whole, roots), divisor) > 1) continue;
        const double chance = std::abs(slope - near.value()) * static_cast<double>(complexity(near));
        if (chance >= least_chance) continue;
        least_chance = chance;
        best = near;
      }
    }
  }
  return best.roots != 0 ? std::optional(best) : std::nullopt;
}

std::vector<Numeration> numerations_with_root(std::int64_t radicand) { return numerations_by_root()[radicand]; }

}  // namespace gameproof::discovery
