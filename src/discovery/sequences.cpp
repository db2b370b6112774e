// Tries each period in turn on the far points. Classes that rise alike share a growing term, which is chosen to leave
// the shortest periodic rest. What comes before the pattern is listed, or is a shorter sequence of the same kind.
#include "discovery/sequences.hpp"

#include <algorithm>
#include <cstdlib>
#include <map>
#include <numeric>
#include <optional>

#include "discovery/lookup.hpp"
#include "discovery/sets.hpp"
#include "discovery/syntax.hpp"
#include "discovery/values.hpp"
#include "discovery/word_evaluation.hpp"

namespace gameproof::discovery {
namespace {

constexpr std::int64_t fewest_periods = 5;  // So many must fit into the table.
constexpr std::size_t fewest_repeats = 3;
constexpr std::size_t most_saltuses = 8;
constexpr std::int64_t most_shifts = 64;
constexpr std::int64_t greatest_saltus = std::int64_t{1} << 41;
constexpr std::int64_t greatest_curvature = 1 << 16;
constexpr std::int32_t shortest_opening = 24;

/// The classes of remainders by their saltus s, each with its value at the remainder: f(q * p + r) == s * q + value.
struct Progressions {
  std::int64_t period = 1;
  std::map<std::int64_t, Entries> by_saltus;
};

class PeriodSearch {
 public:
  PeriodSearch(const Dataset& data, Budget& budget)
      : labels_(static_cast<std::size_t>(data.axes[0].last) + 1, no_position), budget_(budget) {
    budget.spend(10 * data.size());
    for (const std::uint32_t i : data.far_points())
      labels_[static_cast<std::size_t>(data.point(i)[0])] = data.labels[i];
  }

  std::optional<Progressions> run() {
    for (std::int64_t period = 1; period <= std::ssize(labels_) / fewest_periods; ++period) {
      Progressions found = {period};
      std::int64_t rest = 0;
      while (rest < period && add_class(rest, found)) ++rest;
      if (rest == period && !found.by_saltus.empty()) return found;
    }
    return std::nullopt;
  }

 private:
  /// False if its far points are too few, or not in line. One without any is free.
  bool add_class(std::int64_t rest, Progressions& found) {
    std::size_t seen = 0;
    std::int64_t first = 0;
    std::int64_t saltus = 0;
    const auto at = [&](std::int64_t quotient) {
      return labels_[static_cast<std::size_t>(quotient * found.period + rest)];
    };
    const std::int64_t size = std::ssize(labels_);
    const std::int64_t inner_ring = size / 3;
    for (std::int64_t quotient = inner_ring / found.period - 1; quotient * found.period + rest < size; ++quotient) {
      budget_.spend(6);
      if (quotient < 0 || at(quotient) == no_position) continue;
      if (seen == 0) first = quotient;
      if (seen == 1) saltus = (at(quotient) - at(first)) / (quotient - first);
      if (std::abs(saltus) > greatest_saltus || at(quotient) != at(first) + saltus * (quotient - first)) return false;
      ++seen;
    }
    if (seen == 0) return true;
    budget_.spend(60);
    found.by_saltus[saltus][rest] = at(first) - saltus * first;
    return seen >= fewest_repeats && found.by_saltus.size() <= most_saltuses;
  }

  std::vector<Label> labels_;  // Of the far points.
  Budget& budget_;
};

/// Multiples of quotients that rise by `saltus`, which is positive, in each period.
Exprs rising_terms(const ExprPtr& n, std::int64_t period, std::int64_t saltus) {
  const std::int64_t common = std::gcd(period, saltus);
  const std::int64_t factor = saltus / common;
  const std::int64_t divisor = period / common;
  Exprs terms;
  for (std::int64_t shift = 0; shift < std::min(period, most_shifts); ++shift) {
    if (shift < divisor) terms.push_back(times(factor, divided(plus(n, shift), divisor)));
    if (shift < divisor && factor > 1) terms.push_back(divided(plus(times(factor, n), shift), divisor));
    if (common > 1) terms.push_back(times(saltus, divided(plus(n, shift), period)));
  }
  return terms;
}

ExprPtr term_for(const ExprPtr& n, std::int64_t period, std::int64_t saltus, const Entries& starts, Budget& budget) {
  if (saltus == 0) return periodic_lookup(n, period, starts, budget);
  const std::int64_t sign = saltus > 0 ? 1 : -1;
  Exprs terms;
  for (const ExprPtr& rising : rising_terms(n, period, std::abs(saltus))) {
    Entries rests = starts;
    for (auto& [remainder, value] : rests) {
      const auto place = static_cast<std::int32_t>(remainder);
      value -= sign * value_of(*rising, Point(&place, 1));
    }
    const ExprPtr rest = periodic_lookup(n, period, rests, budget);
    if (!rest) continue;
    terms.push_back(rest->op == Op::Number ? combination({{sign, rising}}, rest->value.small())
                                           : combination({{sign, rising}, {1, rest}}, 0));
  }
  return shortest(terms);
}

ExprPtr term_for(const ExprPtr& n, const Progressions& found, Budget& budget) {
  ExprPtr whole;
  for (const auto& [saltus, starts] : found.by_saltus) {
    const ExprPtr term = term_for(n, found.period, saltus, starts, budget);
    if (!term) return nullptr;
    whole = whole ? choice(residue_among(n, found.period, keys_of(starts)), term, whole) : term;
  }
  return whole;
}

ExprPtr written_out(const Dataset& data, Budget& budget) {
  Entries entries;
  for (std::size_t i = 0; i < data.size(); ++i) entries[data.point(i)[0]] = data.labels[i];
  return lookup(data.variables[0], entries, budget);
}

/// The points up to the last at which `term` is wrong, on an axis that ends there.
Dataset opening_of(const ExprPtr& term, const Dataset& data, Budget& budget) {
  const Work each = work_of(*term);
  std::size_t end = 0;
  for (std::size_t i = 0; i < data.size() && !data.is_far(i); ++i) {
    budget.spend(each);
    if (value_of(*term, data.point(i)) != data.labels[i]) end = i + 1;
  }
  Dataset opening{.variables = data.variables, .axes = {{.last = end == 0 ? 0 : data.point(end - 1)[0]}}};
  for (std::size_t i = 0; i < end; ++i) opening.add(data.point(i), data.labels[i]);
  return opening;
}

/// Requires a term that is right at the far points.
ExprPtr with_opening(const ExprPtr& term, const Dataset& data, Budget& budget) {
  const Dataset opening = opening_of(term, data, budget);
  if (opening.size() == 0) return term;
  const std::int32_t last = opening.axes[0].last;
  const ExprPtr is_early = make(Op::LessEqual, {data.variables[0], make_number(last)});
  const ExprPtr pattern = last >= shortest_opening ? guess_arithmetic_periodic(opening, budget) : nullptr;
  const ExprPtr early = shortest({written_out(opening, budget), pattern});
  return shortest({with_exceptions(term, data, budget), early ? choice(is_early, early, term) : nullptr});
}

}  // namespace

ExprPtr guess_arithmetic_periodic(const Dataset& data, Budget& budget) {
  if (!data.axes[0].is_open) return written_out(data, budget);
  const std::optional<Progressions> found = PeriodSearch(data, budget).run();
  const ExprPtr term = found ? term_for(data.variables[0], *found, budget) : nullptr;
  return term ? with_opening(term, data, budget) : nullptr;
}

ExprPtr guess_quadratic(const Dataset& data, Budget& budget) {
  if (data.size() < 3) return nullptr;
  const std::size_t middle = data.size() - 2;
  const std::int64_t x = data.point(middle)[0];
  // Twice the polynomial is a * n * n + b * n + c.
  const std::int64_t b_at_x = data.labels[middle + 1] - data.labels[middle - 1];
  const std::int64_t a = data.labels[middle + 1] - 2 * data.labels[middle] + data.labels[middle - 1];
  if (a == 0 || std::abs(a) > greatest_curvature || std::abs(b_at_x) > greatest_saltus / 4) return nullptr;
  const std::int64_t b = b_at_x - 2 * a * x;
  const std::int64_t c = 2 * data.labels[middle] - a * x * x - b * x;
  const std::int64_t common = a % 2 == 0 ? 2 : 1;
  const ExprPtr& n = data.variables[0];
  const ExprPtr multiple = combination({{a / common, make(Op::Multiply, {n, n})}, {b / common, n}}, c / common);
  return with_exceptions(divided(multiple, 2 / common), data, budget);
}

}  // namespace gameproof::discovery
