// Grundy values are tried as one term with exceptions, as a periodic sequence, as the xor of a term for each heap, and
// value by value, each as a set. Values that grow are first relieved of a term that grows as they do.
#include "discovery/values.hpp"

#include <algorithm>
#include <map>
#include <numeric>
#include <set>

#include "core/vectors.hpp"
#include "discovery/patterns.hpp"
#include "discovery/periodic.hpp"
#include "discovery/sets.hpp"
#include "discovery/syntax.hpp"
#include "discovery/word_evaluation.hpp"

namespace gameproof::discovery {
namespace {

constexpr std::size_t most_values_by_cases = 16;
constexpr std::size_t most_periodic_values = 64;
constexpr std::size_t most_exceptions = 1000;
constexpr std::int64_t greatest_divisor = 12;
constexpr std::int64_t greatest_shift = 6;

/// Terms whose values are unbounded.
Exprs growing_terms(const Dataset& data) {
  Exprs terms = xor_terms(data);
  for (const LinearForm& form : unit_forms(data.dimension(), data.open_axes())) {
    ExprPtr term = term_of(form, data.variables);
    if (std::ranges::count(form, -1) != 0) term = make(Op::Abs, {term});
    for (std::int64_t divisor = 1; divisor <= (data.dimension() == 1 ? greatest_divisor : 2); ++divisor) {
      for (std::int64_t shift = 0; shift < divisor; ++shift) terms.push_back(divided(plus(term, shift), divisor));
    }
  }
  if (data.dimension() == 2) {
    for (const Op op : {Op::Min, Op::Max}) terms.push_back(make(op, data.variables));
  }
  for (std::int64_t shift = 0; data.dimension() == 1 && shift <= 1; ++shift) {
    const ExprPtr n = plus(data.variables[0], shift);
    const ExprPtr zeros = make(Op::Ctz, {n, make_number(2)});
    terms.insert(terms.end(), {zeros, make(Op::BitLength, {n}), make(Op::Popcount, {n})});
  }
  return terms;
}

/// `min(a + 2, b)` and its kin, of two coordinates.
Exprs shifted_extremes(const Dataset& data) {
  Exprs terms;
  for (std::int64_t shift = -greatest_shift; shift <= greatest_shift && data.open_axes().size() == 2; ++shift) {
    const ExprPtr& a = data.variables[data.open_axes()[0]];
    const ExprPtr& b = data.variables[data.open_axes()[1]];
    for (const Op op : {Op::Min, Op::Max}) {
      terms.insert(terms.end(), {make(op, {plus(a, shift), b}), make(op, {a, plus(b, shift)})});
    }
  }
  return terms;
}

/// Terms whose values lie in 0 .. count - 1.
Exprs bounded_terms(const Dataset& data, std::int64_t count) {
  Exprs terms;
  if (count < 2 || data.size() < 16 * static_cast<std::size_t>(std::min<std::int64_t>(count, 4))) return terms;
  for (const LinearForm& form : unit_forms(data.dimension(), data.all_axes())) {
    const ExprPtr term = term_of(form, data.variables);
    for (std::int64_t shift = 0; shift < count; ++shift) terms.push_back(modulo(plus(term, shift), count));
    for (std::int64_t divisor = 2; data.dimension() == 1 && divisor <= greatest_divisor; ++divisor) {
      terms.push_back(modulo(divided(term, divisor), count));
    }
  }
  return terms;
}

/// The labels that far points have.
std::set<Label> lasting_values(const Dataset& data) {
  if (data.open_axes().empty()) return {data.labels.begin(), data.labels.end()};
  std::set<Label> values;
  for (const std::uint32_t i : data.far_points()) values.insert(data.labels[i]);
  return values;
}

ExprPtr periodic_sequence(const Dataset& data, Budget& budget) {
  const std::optional<Period> period = find_period(data, data.far_points(), {0}, budget);
  if (!period) return nullptr;
  std::map<Label, std::vector<std::int64_t>, std::greater<>> residues;
  for (std::int64_t rest = 0; rest < period->modulus; ++rest) {
    const Label value = period->labels[static_cast<std::size_t>(rest)];
    if (value != no_position) residues[value].push_back(rest);
  }
  if (residues.size() > most_periodic_values) return nullptr;
  ExprPtr term;
  for (const auto& [value, rests] : residues) {
    term = term ? choice(residue_among(data.variables[0], period->modulus, rests), make_number(value), term)
                : make_number(value);
  }
  return with_exceptions(term, data, budget);
}

/// `if A then 0 else if B then 1 else 2`, where each set need be right only outside those before it.
ExprPtr by_cases(const Dataset& data, Budget& budget) {
  const std::set<Label> values(data.labels.begin(), data.labels.end());
  budget.spend(20 * data.size());
  if (values.empty() || values.size() > most_values_by_cases) return nullptr;
  std::vector<std::pair<ExprPtr, Label>> cases;
  Dataset rest = data;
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

}  // namespace

ExprPtr with_exceptions(const ExprPtr& term, const Dataset& data, Budget& budget) {
  const Work each = work_of(*term);
  std::map<Label, Indices, std::greater<>> mistakes;
  std::size_t count = 0;
  for (auto i = static_cast<std::uint32_t>(data.size()); i-- > 0;) {
    budget.spend(each);
    if (value_of(*term, data.point(i)) == data.labels[i]) continue;
    if (data.is_far(i) || ++count > std::min(most_exceptions, data.size() / 3)) return nullptr;
    mistakes[data.labels[i]].push_back(i);
  }
  if (mistakes.size() > most_periodic_values) return nullptr;
  ExprPtr result = term;
  for (auto& [value, points] : mistakes) {
    std::ranges::reverse(points);
    result = choice(point_among(data, points), make_number(value), result);
  }
  return result;
}

ExprPtr with_offset(const ExprPtr& term, const Dataset& data, Budget& budget) {
  const Work each = work_of(*term) + 20;
  std::vector<std::int64_t> offsets;
  std::set<std::int64_t> distinct;
  for (std::size_t i = 0; i < data.size(); ++i) {
    budget.spend(each);
    const std::int64_t value = value_of(*term, data.point(i));
    if (value == undefined) return nullptr;
    offsets.push_back(data.labels[i] - value);
    if (distinct.insert(offsets.back()).second &&
        (distinct.size() > most_values_by_cases || data.rings[i] == Ring::Outer)) {
      return nullptr;
    }
  }
  const std::int64_t least = *distinct.begin();
  const ExprPtr rest = by_cases(data.relabelled([&](std::size_t i) { return offsets[i] - least; }), budget);
  if (!rest) return nullptr;
  return rest->op == Op::Number ? plus(term, least) : make(Op::Add, {plus(term, least), rest});
}

ExprPtr sum_of_heaps(Op op, const Dataset& data, Guesser guess_heap, Budget& budget) {
  const Point origin = data.point(0);
  if (data.labels[0] != 0) return nullptr;
  std::vector<Dataset> heaps;
  std::vector<std::vector<Label>> along;
  for (std::size_t axis = 0; axis < data.dimension(); ++axis) {
    heaps.push_back({.variables = {make_variable(0, data.variables[axis]->name)}, .axes = {data.axes[axis]}});
    along.emplace_back(static_cast<std::size_t>(data.axes[axis].last) + 1, no_position);
  }
  for (std::size_t i = 0; i < data.size(); ++i) {
    budget.spend(10 * origin.size());
    const Point point = data.point(i);
    const std::size_t moved = std::inner_product(point.begin(), point.end(), origin.begin(), std::size_t{0},
                                                 std::plus<>(), std::not_equal_to<>());
    Label sum = 0;
    for (std::size_t axis = 0; axis < origin.size(); ++axis) {
      Label& value = along[axis][static_cast<std::size_t>(point[axis])];
      if (moved == (point[axis] != origin[axis] ? 1U : 0U)) {
        value = data.labels[i];
        heaps[axis].add(point.subspan(axis, 1), value);
      }
      if (value == no_position) return nullptr;
      sum = op == Op::Xor ? sum ^ value : sum + value;
    }
    if (sum != data.labels[i]) return nullptr;
  }
  Exprs terms;
  for (std::size_t axis = 0; axis < heaps.size(); ++axis) {
    const Exprs guesses = guess_heap(heaps[axis], budget);
    if (guesses.empty()) return nullptr;
    if (guesses[0]->op != Op::Number) terms.push_back(substitute(guesses[0], {data.variables[axis]}, heaps.size()));
  }
  return make(op, std::move(terms));
}

Exprs guess_values(const Dataset& data, Budget& budget) {
  if (data.size() == 0) return {};
  budget.spend(20 * data.size());
  const std::set<Label> lasting = lasting_values(data);
  const Exprs growing = growing_terms(data);
  Exprs guesses;
  for (const ExprPtr& term : concatenated(growing, shifted_extremes(data))) {
    const std::int64_t last = value_of(*term, data.point(data.size() - 1));
    if (last != undefined) guesses.push_back(with_exceptions(plus(term, data.labels.back() - last), data, budget));
  }
  if (!lasting.empty() && std::ssize(lasting) == *lasting.rbegin() + 1 && lasting.size() <= 1000) {
    for (const ExprPtr& term : bounded_terms(data, std::ssize(lasting))) {
      guesses.push_back(with_exceptions(term, data, budget));
    }
  }
  guesses.push_back(
      data.dimension() == 1
          ? traced("a periodic sequence", budget, [&] { return periodic_sequence(data, budget); })
          : traced("a sum of games", budget, [&] { return sum_of_heaps(Op::Xor, data, guess_values, budget); }));
  put_shortest_first(guesses);
  if (!guesses.empty()) return guesses;

  if (const ExprPtr term = traced("a set for each value", budget, [&] { return by_cases(data, budget); }))
    return {term};
  for (const ExprPtr& term : growing) {
    if (const ExprPtr guess = with_offset(term, data, budget)) return {guess};
  }
  return {};
}

}  // namespace gameproof::discovery
