// Grundy values are tried as one term with exceptions, as a periodic sequence, as the xor of a term for each heap, and
// value by value, each as a set. Values that grow are first relieved of a term that grows as they do.
#include "discovery/values.hpp"

#include <algorithm>
#include <map>
#include <numeric>
#include <set>

#include "discovery/patterns.hpp"
#include "discovery/periodic.hpp"
#include "discovery/sets.hpp"
#include "discovery/syntax.hpp"
#include "discovery/trial.hpp"

namespace gameproof::discovery {
namespace {

constexpr std::size_t most_values_by_cases = 16;
constexpr std::size_t most_periodic_values = 64;
constexpr std::size_t most_exceptions = 1000;
constexpr std::int64_t greatest_divisor = 12;

ExprPtr choice(const ExprPtr& condition, const ExprPtr& then, const ExprPtr& otherwise) {
  return make(Op::If, {condition, then, otherwise});
}

/// `term`, with the inner points that it gets wrong listed before it. Null if it gets a far point wrong.
ExprPtr with_exceptions(const ExprPtr& term, const Cloud& cloud, Budget& budget) {
  const Work each = work_of(*term);
  std::map<Label, Region, std::greater<>> mistakes;
  std::size_t count = 0;
  for (auto i = static_cast<std::uint32_t>(cloud.size()); i-- > 0;) {
    budget.spend(each);
    if (value_of(*term, cloud.point(i)) == cloud.labels[i]) continue;
    if (cloud.is_far(i) || ++count > std::min(most_exceptions, cloud.size() / 3)) return nullptr;
    mistakes[cloud.labels[i]].push_back(i);
  }
  if (mistakes.size() > most_periodic_values) return nullptr;
  ExprPtr result = term;
  for (auto& [value, points] : mistakes) {
    std::ranges::reverse(points);
    result = choice(point_among(cloud, points), make_number(value), result);
  }
  return result;
}

/// Terms whose values are unbounded.
Exprs growing_terms(const Cloud& cloud) {
  Exprs terms = xor_terms(cloud);
  for (const Form& form : unit_forms(cloud.dimension(), cloud.open_axes())) {
    ExprPtr term = term_of(form, cloud.variables);
    if (std::ranges::count(form, -1) != 0) term = make(Op::Abs, {term});
    for (std::int64_t divisor = 1; divisor <= (cloud.dimension() == 1 ? greatest_divisor : 2); ++divisor) {
      for (std::int64_t shift = 0; shift < divisor; ++shift) terms.push_back(divided(plus(term, shift), divisor));
    }
  }
  if (cloud.dimension() == 2) {
    for (const Op op : {Op::Min, Op::Max}) terms.push_back(make(op, cloud.variables));
  }
  for (std::int64_t shift = 0; cloud.dimension() == 1 && shift <= 1; ++shift) {
    const ExprPtr n = plus(cloud.variables[0], shift);
    const ExprPtr zeros = make(Op::Ctz, {n, make_number(2)});
    terms.insert(terms.end(), {zeros, make(Op::BitLength, {n}), make(Op::Popcount, {n})});
  }
  return terms;
}

/// Terms whose values lie in 0 .. count - 1.
Exprs bounded_terms(const Cloud& cloud, std::int64_t count) {
  Exprs terms;
  if (count < 2 || cloud.size() < 16 * static_cast<std::size_t>(std::min<std::int64_t>(count, 4))) return terms;
  std::vector<std::size_t> axes(cloud.dimension());
  std::iota(axes.begin(), axes.end(), 0);
  for (const Form& form : unit_forms(axes.size(), axes)) {
    const ExprPtr term = term_of(form, cloud.variables);
    for (std::int64_t shift = 0; shift < count; ++shift) terms.push_back(modulo(plus(term, shift), count));
    for (std::int64_t divisor = 2; axes.size() == 1 && divisor <= greatest_divisor; ++divisor) {
      terms.push_back(modulo(divided(term, divisor), count));
    }
  }
  return terms;
}

/// The labels that far points have.
std::set<Label> lasting_values(const Cloud& cloud) {
  const bool is_finite = cloud.open_axes().empty();
  std::set<Label> values;
  for (std::size_t i = 0; i < cloud.size(); ++i) {
    if (is_finite || cloud.is_far(i)) values.insert(cloud.labels[i]);
  }
  return values;
}

ExprPtr periodic_sequence(const Cloud& cloud, Budget& budget) {
  Region far;
  for (std::uint32_t i = 0; i < cloud.size(); ++i) {
    if (cloud.is_far(i)) far.push_back(i);
  }
  const std::optional<Period> period = find_period(cloud, far, {0}, budget);
  if (!period) return nullptr;
  std::map<Label, std::vector<std::int64_t>, std::greater<>> residues;
  for (std::int64_t rest = 0; rest < period->modulus; ++rest) {
    const Label value = period->labels[static_cast<std::size_t>(rest)];
    if (value != no_position) residues[value].push_back(rest);
  }
  if (residues.size() > most_periodic_values) return nullptr;
  ExprPtr term;
  for (const auto& [value, rests] : residues) {
    term = term ? choice(residue_among(cloud.variables[0], period->modulus, rests), make_number(value), term)
                : make_number(value);
  }
  return with_exceptions(term, cloud, budget);
}

/// `if A then 0 else if B then 1 else 2`, where each set need be right only outside those before it.
ExprPtr by_cases(const Cloud& cloud, Budget& budget) {
  const std::set<Label> values(cloud.labels.begin(), cloud.labels.end());
  budget.spend(20 * cloud.size());
  if (values.empty() || values.size() > most_values_by_cases) return nullptr;
  std::vector<std::pair<ExprPtr, Label>> cases;
  Cloud rest = cloud;
  for (const Label value : values) {
    if (value == *values.rbegin()) break;
    budget.spend(60 * rest.size());
    const Exprs sets =
        guess_set(rest.relabelled([&](std::size_t i) { return rest.labels[i] == value ? 1 : 0; }), budget);
    if (sets.empty()) return nullptr;
    cases.emplace_back(sets[0], value);
    rest = rest.relabelled([&](std::size_t i) { return rest.labels[i] == value ? no_position : rest.labels[i]; });
  }
  ExprPtr term = make_number(*values.rbegin());
  for (std::size_t i = cases.size(); i-- > 0;) term = choice(cases[i].first, make_number(cases[i].second), term);
  return term;
}

/// `term` plus a rest that takes few values.
ExprPtr with_offset(const ExprPtr& term, const Cloud& cloud, Budget& budget) {
  const Work each = work_of(*term) + 20;
  std::vector<std::int64_t> offsets;
  std::set<std::int64_t> distinct;
  for (std::size_t i = 0; i < cloud.size(); ++i) {
    budget.spend(each);
    const std::int64_t value = value_of(*term, cloud.point(i));
    if (value == undefined) return nullptr;
    offsets.push_back(cloud.labels[i] - value);
    if (distinct.insert(offsets.back()).second &&
        (distinct.size() > most_values_by_cases || cloud.rings[i] == Ring::Outer)) {
      return nullptr;
    }
  }
  const std::int64_t least = *distinct.begin();
  const ExprPtr rest =
      by_cases(cloud.relabelled([&](std::size_t i) { return static_cast<Label>(offsets[i] - least); }), budget);
  if (!rest) return nullptr;
  return rest->op == Op::Number ? plus(term, least) : make(Op::Add, {plus(term, least), rest});
}

/// The value of a sum of games, each read along its axis from the first position.
ExprPtr sum_of_heaps(const Cloud& cloud, Budget& budget) {
  const Point origin = cloud.point(0);
  if (cloud.labels[0] != 0) return nullptr;
  std::vector<Cloud> heaps;
  std::vector<std::vector<Label>> along;
  for (std::size_t axis = 0; axis < cloud.dimension(); ++axis) {
    heaps.push_back({.variables = {make_variable(0, cloud.variables[axis]->name)}, .axes = {cloud.axes[axis]}});
    along.emplace_back(static_cast<std::size_t>(cloud.axes[axis].last) + 1, no_position);
  }
  for (std::size_t i = 0; i < cloud.size(); ++i) {
    budget.spend(10 * origin.size());
    const Point point = cloud.point(i);
    const std::size_t moved = std::inner_product(point.begin(), point.end(), origin.begin(), std::size_t{0},
                                                 std::plus<>(), std::not_equal_to<>());
    Label sum = 0;
    for (std::size_t axis = 0; axis < origin.size(); ++axis) {
      Label& value = along[axis][static_cast<std::size_t>(point[axis])];
      if (moved == (point[axis] != origin[axis] ? 1U : 0U)) {
        value = cloud.labels[i];
        heaps[axis].add(point.subspan(axis, 1), value);
      }
      if (value == no_position) return nullptr;
      sum ^= value;
    }
    if (sum != cloud.labels[i]) return nullptr;
  }
  Exprs terms;
  for (std::size_t axis = 0; axis < heaps.size(); ++axis) {
    const Exprs guesses = guess_values(heaps[axis], budget);
    if (guesses.empty()) return nullptr;
    if (guesses[0]->op != Op::Number) terms.push_back(substitute(guesses[0], {cloud.variables[axis]}, heaps.size()));
  }
  return make(Op::Xor, std::move(terms));
}

}  // namespace

Exprs guess_values(const Cloud& cloud, Budget& budget) {
  if (cloud.size() == 0) return {};
  budget.spend(20 * cloud.size());
  const std::set<Label> lasting = lasting_values(cloud);
  const Exprs growing = growing_terms(cloud);
  Exprs guesses;
  for (const ExprPtr& term : growing) {
    const std::int64_t last = value_of(*term, cloud.point(cloud.size() - 1));
    if (last != undefined) guesses.push_back(with_exceptions(plus(term, cloud.labels.back() - last), cloud, budget));
  }
  if (!lasting.empty() && std::ssize(lasting) == *lasting.rbegin() + 1 && lasting.size() <= 1000) {
    for (const ExprPtr& term : bounded_terms(cloud, std::ssize(lasting))) {
      guesses.push_back(with_exceptions(term, cloud, budget));
    }
  }
  guesses.push_back(cloud.dimension() == 1 ? periodic_sequence(cloud, budget) : sum_of_heaps(cloud, budget));
  put_shortest_first(guesses);
  if (!guesses.empty()) return guesses;

  if (const ExprPtr term = by_cases(cloud, budget)) return {term};
  for (const ExprPtr& term : growing) {
    if (const ExprPtr guess = with_offset(term, cloud, budget)) return {guess};
  }
  return {};
}

}  // namespace gameproof::discovery
