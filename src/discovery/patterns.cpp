// Templates, one function for each family that docs/discovery.md lists. Their constants are fitted to a few points, and
// they are ranked by information gain, less a charge for length.
#include "discovery/patterns.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

#include "discovery/syntax.hpp"
#include "discovery/word_evaluation.hpp"

namespace gameproof::discovery {
namespace {

constexpr std::int64_t greatest_base = 10;
constexpr std::int64_t greatest_shift = 4;
constexpr std::size_t most_axes_with_all_subsets = 5;
constexpr Work work_per_pattern = 1500;
/// A pattern that leaves more than this share of the labels' entropy tells too little.
constexpr double most_entropy_left = 0.7;
constexpr double bits_per_node = 0.3;

/// At most `most` points with this label, spread evenly; far ones if there are any.
Indices spread(const Dataset& data, Label label, std::size_t most) {
  Indices inner;
  Indices far;
  for (std::uint32_t i = 0; i < data.size(); ++i) {
    if (data.labels[i] == label) (data.is_far(i) ? far : inner).push_back(i);
  }
  return discovery::spread(far.empty() ? inner : far, most);
}

/// The values that `term` takes at two fifths of the seeds or more.
std::vector<std::int64_t> common_values(const Expr& term, const Dataset& data, const Indices& seeds) {
  std::multiset<std::int64_t> values;
  for (const std::uint32_t i : seeds) values.insert(value_of(term, data.point(i)));
  std::vector<std::int64_t> common;
  for (auto it = values.begin(); it != values.end(); it = values.upper_bound(*it)) {
    if (*it != undefined && 5 * values.count(*it) >= 2 * seeds.size()) common.push_back(*it);
  }
  return common;
}

/// `variable >= low`, or `true` if the dataset has no smaller value.
ExprPtr at_least(const Dataset& data, std::size_t axis, std::int64_t low) {
  if (data.least(axis) >= low) return make_truth(true);
  return make(Op::GreaterEqual, {data.variables[axis], make_number(low)});
}

void add_both_ways(Exprs& patterns, const ExprPtr& guard, const ExprPtr& test) {
  patterns.push_back(all_of({guard, test}));
  patterns.push_back(all_of({guard, negation(test)}));
}

void add_digit_tests(Exprs& patterns, const Dataset& data, std::size_t axis) {
  const ExprPtr& n = data.variables[axis];
  const std::int64_t greatest = data.dimension() == 1 ? greatest_base : 3;
  for (std::int64_t base = 2; base <= greatest; ++base) {
    const ExprPtr radix = make_number(base);
    for (std::int64_t shift = -greatest_shift; shift <= greatest_shift; ++shift) {
      const ExprPtr shifted = plus(n, shift);
      const ExprPtr guard = at_least(data, axis, 1 - shift);
      add_both_ways(patterns, guard, make(Op::Odd, {make(Op::Ctz, {shifted, radix})}));
      patterns.push_back(make(Op::IsPower, {shifted, radix}));
      if (base != 2) continue;
      add_both_ways(patterns, at_least(data, axis, -shift), make(Op::Odd, {make(Op::Popcount, {shifted})}));
      add_both_ways(patterns, at_least(data, axis, -shift), make(Op::Odd, {make(Op::BitLength, {shifted})}));
      patterns.push_back(all_of({guard, make(Op::Equal, {make(Op::LeastFib, {shifted}), shifted})}));
    }
    // ctz((base - 1) * n + d, base) counts the digits d that end n.
    for (std::int64_t digit = 1; digit < base - 1; ++digit) {
      const ExprPtr run = make(Op::Ctz, {plus(times(base - 1, n), digit), radix});
      add_both_ways(patterns, make_truth(true), make(Op::Odd, {run}));
    }
  }
}

ExprPtr least_power(const ExprPtr& n, std::int64_t base) {
  return make(Op::Power, {make_number(base), make(Op::Ctz, {n, make_number(base)})});
}

/// The least term of one coordinate against another, as in games where a move limits the next.
void add_least_term_tests(Exprs& patterns, const Dataset& data, std::size_t heap, std::size_t limit) {
  for (const std::int64_t shift : {0, -1, 1}) {
    const ExprPtr n = plus(data.variables[heap], shift);
    const ExprPtr guard = at_least(data, heap, 1 - shift);
    for (const ExprPtr& term : {make(Op::LeastFib, {n}), least_power(n, 2), least_power(n, 3)}) {
      for (const std::int64_t factor : {1, 2}) {
        for (const std::int64_t offset : {0, -1, 1}) {
          const ExprPtr bound = plus(times(factor, data.variables[limit]), offset);
          patterns.push_back(all_of({guard, make(Op::Greater, {term, bound})}));
        }
      }
    }
    if (heap > limit) continue;
    const ExprPtr m = plus(data.variables[limit], shift);
    const ExprPtr both = all_of({guard, at_least(data, limit, 1 - shift)});
    const ExprPtr two = make_number(2);
    add_both_ways(patterns, both, make(Op::Equal, {make(Op::Ctz, {n, two}), make(Op::Ctz, {m, two})}));
  }
}

/// min(a, b) == floor(phi * (abs(a - b) + gap)) + c, for heaps that are shifted apart or counted in larger units.
void add_golden_pairs(Exprs& patterns, const Dataset& data, std::size_t first, std::size_t second) {
  const Indices seeds = spread(data, 1, 16);
  for (const std::int64_t unit : {1, 2, 3, 4}) {
    const ExprPtr b = divided(data.variables[second], unit);
    for (std::int64_t shift = -greatest_shift; shift <= greatest_shift; ++shift) {
      const ExprPtr a = plus(divided(data.variables[first], unit), shift);
      const ExprPtr smaller = make(Op::Min, {a, b});
      const ExprPtr distance = make(Op::Abs, {minus(a, b)});
      for (std::int64_t gap = -2 * greatest_shift; gap <= 2 * greatest_shift; ++gap) {
        if (unit > 1 && (std::abs(gap) > 2 || std::abs(shift) > 1)) continue;
        const ExprPtr guard = gap < 0 ? make(Op::GreaterEqual, {distance, make_number(-gap)}) : make_truth(true);
        const ExprPtr golden = make(Op::FloorPhi, {plus(distance, gap)});
        for (const std::int64_t offset : common_values(*minus(smaller, golden), data, seeds)) {
          patterns.push_back(all_of({guard, make(Op::Equal, {smaller, plus(golden, offset)})}));
        }
      }
    }
  }
}

/// The gaps of ordered heaps, paired from the greatest down, as in staircase games.
void add_gap_terms(Exprs& terms, const Dataset& data) {
  const Exprs& heaps = data.variables;
  for (std::size_t i = 0; i < data.size(); ++i) {
    if (!std::ranges::is_sorted(data.point(i))) return;
  }
  Exprs gaps;
  if (heaps.size() % 2 == 1) gaps.push_back(heaps[0]);
  for (std::size_t axis = heaps.size() % 2; axis < heaps.size(); axis += 2) {
    gaps.push_back(minus(heaps[axis + 1], heaps[axis]));
  }
  terms.push_back(make(Op::Xor, gaps));
}

double entropy(double a, double b) {
  const auto n_log_n = [](double n) { return n > 0 ? n * std::log2(n) : 0; };
  return n_log_n(a + b) - n_log_n(a) - n_log_n(b);
}

}  // namespace

Exprs xor_terms(const Dataset& data) {
  const std::size_t dimension = data.dimension();
  if (dimension < 2) return {};
  std::vector<std::int64_t> least;
  for (std::size_t axis = 0; axis < dimension; ++axis) least.push_back(data.least(axis));
  Exprs terms;
  const std::uint64_t all = ~std::uint64_t{0} >> (64 - dimension);
  for (std::uint64_t subset = all; subset > 0; subset = dimension <= most_axes_with_all_subsets ? subset - 1 : 0) {
    const auto add = [&](const auto& heap) {
      Exprs heaps;
      for (std::size_t axis = 0; axis < dimension; ++axis) {
        if ((subset >> axis & 1) != 0) heaps.push_back(heap(data.variables[axis], axis));
      }
      if (heaps.size() > 1) terms.push_back(make(Op::Xor, std::move(heaps)));
    };
    add([](const ExprPtr& heap, std::size_t) { return heap; });
    add([&](const ExprPtr& heap, std::size_t axis) { return plus(heap, -least[axis]); });
    add([](const ExprPtr& heap, std::size_t) { return plus(heap, 1); });
    for (const std::int64_t unit : {2, 3}) add([&](const ExprPtr& heap, std::size_t) { return divided(heap, unit); });
    for (std::size_t odd_one = 0; subset == all && odd_one < dimension; ++odd_one) {
      add([&](const ExprPtr& heap, std::size_t axis) { return plus(heap, axis == odd_one ? 1 : 0); });
      add([&](const ExprPtr& heap, std::size_t axis) { return plus(heap, axis == odd_one ? 0 : 1); });
    }
  }
  add_gap_terms(terms, data);
  return terms;
}

Exprs arithmetic_patterns(const Dataset& data, Budget& budget) {
  const Indices seeds = spread(data, 1, 12);
  if (data.dimension() < 2 || seeds.empty()) return {};
  const std::vector<std::size_t> axes = data.all_axes();
  // A few points meet some congruence by chance, and it would explain nothing.
  const auto greatest_modulus =
      static_cast<std::int64_t>(std::min<std::size_t>(axes.size() <= 3 ? 12 : 4, data.size() / 16));
  Exprs patterns;
  for (const LinearForm& form : unit_forms(axes.size(), axes)) {
    budget.spend(work_per_pattern * static_cast<Work>(greatest_modulus + 1));
    const ExprPtr term = term_of(form, data.variables);
    for (const std::int64_t value : common_values(*term, data, seeds)) {
      patterns.push_back(comparison(Op::Equal, form, value, data.variables));
    }
    for (std::int64_t modulus = 2; modulus <= greatest_modulus; ++modulus) {
      for (const std::int64_t value : common_values(*modulo(term, modulus), data, seeds)) {
        patterns.push_back(residue_among(term, modulus, {value}));
      }
    }
  }
  for (const ExprPtr& term : xor_terms(data)) {
    budget.spend(work_per_pattern);
    for (const std::int64_t value : common_values(*term, data, seeds)) {
      const bool is_pair = value == 0 && term->op == Op::Xor && term->args.size() == 2;
      patterns.push_back(is_pair ? make(Op::Equal, term->args) : among(term, {value}));
    }
  }
  return patterns;
}

Exprs digit_patterns(const Dataset& data, Budget& budget) {
  Exprs patterns;
  const std::vector<std::size_t> open = data.open_axes();
  if (open.size() > 3) return patterns;
  for (const std::size_t first : open) {
    add_digit_tests(patterns, data, first);
    for (const std::size_t second : open) {
      if (first != second) add_least_term_tests(patterns, data, first, second);
      if (first >= second) continue;
      add_golden_pairs(patterns, data, first, second);
      budget.spend(300 * work_per_pattern);
    }
  }
  budget.spend(work_per_pattern * patterns.size());
  return patterns;
}

Exprs most_telling(const Exprs& patterns, const Dataset& data, std::size_t most, Budget& budget) {
  if (patterns.empty()) return {};
  budget.spend(8 * data.size());
  const Indices members = spread(data, 1, 48);
  const Indices others = spread(data, 0, 96);
  const auto member_count = static_cast<double>(members.size());
  const auto other_count = static_cast<double>(others.size());
  std::multimap<double, ExprPtr> ranked;
  for (const ExprPtr& pattern : patterns) {
    const auto holds = [&](std::uint32_t i) { return value_of(*pattern, data.point(i)) == 1; };
    budget.spend(work_of(*pattern) * members.size());
    const auto hits = static_cast<double>(std::ranges::count_if(members, holds));
    if (2 * hits <= member_count) continue;
    budget.spend(work_of(*pattern) * others.size());
    const auto false_hits = static_cast<double>(std::ranges::count_if(others, holds));
    const double left = entropy(hits, false_hits) + entropy(member_count - hits, other_count - false_hits);
    if (hits * other_count <= false_hits * member_count ||
        left > most_entropy_left * entropy(member_count, other_count))
      continue;
    ranked.emplace(left + bits_per_node * static_cast<double>(size_of(*pattern)), pattern);
  }
  Exprs best;
  for (const auto& entry : ranked) {
    const auto repeats = [&](const ExprPtr& earlier) { return same(*earlier, *entry.second); };
    if (best.size() < most && std::ranges::none_of(best, repeats)) best.push_back(entry.second);
  }
  return best;
}

}  // namespace gameproof::discovery
