// Looks at the sample in several views, in each of which a different kind of pattern is simple: as it is; with long
// bounded coordinates taken as unbounded; folded by its periods; and, if it is symmetric, with its heaps sorted.
// Where there are givens, it is also divided by terms in those. With players, each has a table of their own too.
#include "discovery/guess.hpp"

#include <algorithm>
#include <bit>

#include "core/limited.hpp"
#include "core/text.hpp"
#include "core/trace.hpp"
#include "core/vectors.hpp"
#include "discovery/divisions.hpp"
#include "discovery/integers.hpp"
#include "discovery/rare_families.hpp"
#include "discovery/sets.hpp"
#include "discovery/signs.hpp"
#include "discovery/slices.hpp"
#include "discovery/syntax.hpp"
#include "discovery/thresholds.hpp"
#include "discovery/values.hpp"

namespace gameproof::discovery {
namespace {

constexpr std::size_t longest_guess = 4000;
/// Other views are not worth a look once a guess is as short as this.
constexpr std::size_t short_enough = 12;
/// A longer guess may only approximate a pattern of a rare family.
constexpr std::size_t longest_plausible = 30;
constexpr std::size_t longest_with_givens = 40;
constexpr std::int32_t longest_axis_to_slice = 16;
constexpr std::size_t most_heaps_to_sort = 5;

bool repeats(const Sample& sample, std::size_t axis, std::int32_t period, Budget& budget) {
  const std::size_t stride = sample.strides()[axis];
  const std::size_t block = stride * (static_cast<std::size_t>(sample.axes[axis].last) + 1);
  const std::size_t shift = stride * static_cast<std::size_t>(period);
  budget.spend(100);
  for (std::size_t start = 0; start < sample.labels.size(); start += block) {
    for (std::size_t cell = start + shift; cell < start + block; ++cell) {
      budget.spend(2);
      const Label earlier = sample.labels[cell - shift];
      if (sample.labels[cell] != no_position && sample.labels[cell] != earlier) return false;
    }
  }
  return true;
}

/// Each coordinate is replaced by its remainder, where the labels repeat along it from the start.
std::optional<View> folded(const Sample& sample, const Dataset& data, Budget& budget) {
  View view{.data = {.variables = sample.variables, .axes = sample.axes}, .terms = sample.variables};
  std::int32_t longest = 0;
  for (const bool is_open : {true, false}) {
    for (std::size_t axis = 0; axis < sample.axes.size(); ++axis) {
      if (sample.axes[axis].is_open != is_open) continue;
      // A short axis repeats by chance too easily, so it is only tried with the period of the long ones.
      const std::int32_t most = is_open ? (sample.axes[axis].last + 1) / 2 : std::min(longest, sample.axes[axis].last);
      for (std::int32_t period = is_open ? 2 : std::max(longest, 2); period <= most; ++period) {
        if (!repeats(sample, axis, period, budget)) continue;
        view.data.axes[axis] = {.last = period - 1, .is_open = false};
        view.terms[axis] = modulo(sample.variables[axis], period);
        longest = std::max(longest, period);
        break;
      }
    }
  }
  if (longest == 0) return std::nullopt;
  for (std::size_t i = 0; i < data.size(); ++i) {
    if (is_within(data.point(i), view.data.axes)) view.data.add(data.point(i), data.labels[i]);
  }
  return view;
}

bool is_symmetric(const Sample& sample, const Dataset& data, std::size_t first, std::size_t second) {
  if (sample.axes[first].last != sample.axes[second].last) return false;
  const std::vector<std::size_t> strides = sample.strides();
  for (std::size_t i = 0; i < data.size(); ++i) {
    std::size_t mirror = 0;
    for (std::size_t axis = 0; axis < strides.size(); ++axis) {
      const std::size_t source = axis == first ? second : axis == second ? first : axis;
      mirror += strides[axis] * static_cast<std::size_t>(data.point(i)[source]);
    }
    if (sample.labels[mirror] != data.labels[i]) return false;
  }
  return true;
}

/// The heap that has `rank` others before it in sorted order.
ExprPtr ranked_heap(const Exprs& heaps, std::size_t rank) {
  if (rank == 0) return make(Op::Min, heaps);
  if (rank + 1 == heaps.size()) return make(Op::Max, heaps);
  if (heaps.size() == 3) return minus(minus(make(Op::Add, heaps), make(Op::Min, heaps)), make(Op::Max, heaps));
  Exprs greatest;
  for (unsigned subset = 0; subset < 1U << heaps.size(); ++subset) {
    if (static_cast<std::size_t>(std::popcount(subset)) != rank + 1) continue;
    Exprs chosen;
    for (std::size_t i = 0; i < heaps.size(); ++i) {
      if ((subset >> i & 1U) != 0) chosen.push_back(heaps[i]);
    }
    greatest.push_back(make(Op::Max, std::move(chosen)));
  }
  return make(Op::Min, std::move(greatest));
}

std::optional<View> sorted(const Sample& sample, const Dataset& data, Budget& budget) {
  const auto open = filtered(data.open_axes(), [&](std::size_t axis) { return axis >= sample.givens; });
  if (open.size() < 2 || open.size() > most_heaps_to_sort) return std::nullopt;
  budget.spend(10 * open.size() * data.size());
  for (std::size_t i = 1; i < open.size(); ++i) {
    if (!is_symmetric(sample, data, open[0], open[i])) return std::nullopt;
  }
  View view{.terms = sample.variables};
  view.data = data.relabelled([&](std::size_t i) {
    const auto coordinate = [&](std::size_t axis) { return data.point(i)[axis]; };
    return std::ranges::is_sorted(open, {}, coordinate) ? data.labels[i] : no_position;
  });
  Exprs heaps;
  for (const std::size_t axis : open) heaps.push_back(sample.variables[axis]);
  for (std::size_t rank = 0; rank < open.size(); ++rank) view.terms[open[rank]] = ranked_heap(heaps, rank);
  return view;
}

/// The terms of nested sums, less those that cancel.
Exprs net_terms(const Exprs& terms) {
  Exprs net;
  for (const ExprPtr& outer : terms) {
    for (const ExprPtr& term : outer->op == Op::Add ? outer->args : Exprs{outer}) {
      const ExprPtr opposite = term->op == Op::Negate ? term->args[0] : make(Op::Negate, {term});
      const auto found = std::ranges::find_if(net, [&](const ExprPtr& other) { return same(*other, *opposite); });
      if (found == net.end()) {
        net.push_back(term);
      } else {
        net.erase(found);
      }
    }
  }
  return net;
}

/// Takes back sorting where it changes nothing: `min(a, b) + max(a, b)` is `a + b`.
ExprPtr unsorted(const ExprPtr& expr) {
  if (expr->args.empty()) return expr;
  Expr copy = *expr;
  Exprs& args = copy.args;
  for (ExprPtr& arg : args) arg = unsorted(arg);
  static constexpr Op blind_to_order[] = {Op::Add, Op::Xor, Op::Min, Op::Max, Op::Equal, Op::NotEqual, Op::Less};
  if (std::ranges::count(blind_to_order, copy.op) != 0 && args.size() > 1 && args[0]->op == Op::Min &&
      args[0]->args.size() == 2 && same(*args[1], *make(Op::Max, args[0]->args))) {
    const Exprs heaps = args[0]->args;
    std::ranges::copy(heaps, args.begin());
    if (copy.op == Op::Less) copy.op = Op::NotEqual;
  }
  return copy.op == Op::Add ? make(Op::Add, net_terms(args)) : std::make_shared<const Expr>(std::move(copy));
}

std::optional<View> unbounded(const Sample& sample, Budget& budget) {
  std::vector<Axis> axes = sample.axes;
  const auto is_long = [](const Axis& axis) { return !axis.is_open && axis.last > longest_axis_to_slice; };
  if (std::ranges::none_of(axes, is_long)) return std::nullopt;
  for (Axis& axis : axes) axis.is_open = axis.is_open || is_long(axis);
  return View{dataset_of(sample, axes, budget), sample.variables};
}

Exprs guess_labels(ValueKind kind, const Dataset& data, Budget& budget) {
  switch (kind) {
    case ValueKind::Outcome: return guess_set(data, budget);
    case ValueKind::Grundy: return guess_values(data, budget);
    case GAMEPROOF_OPTIMA: return guess_integers(data, budget);
  }
  return {};
}

/// Null unless the values grow with a quotient by the givens.
ExprPtr guess_divided_growth(const Dataset& data, std::size_t givens, Budget& budget) {
  const std::optional<Growth> growth = divided_growth(data, givens, budget);
  const ExprPtr guess = growth ? shortest(guess_integers(growth->rest.data, budget)) : nullptr;
  if (!growth || !guess) return nullptr;
  if (guess->op == Op::Number) return plus(growth->term, guess->value.small());
  const Exprs& terms = growth->rest.terms;
  return make(Op::Add, {growth->term, tidied(substitute(guess, terms, terms.size()), givens)});
}

Exprs guess_from_views(const Sample& sample, Budget& budget) {
  if (sample.has_negatives()) return guess_with_signs(sample, budget);
  const Dataset data = dataset_of(sample, sample.axes, budget);
  const std::size_t longest = data.open_axes().empty() ? longest_guess : std::min(longest_guess, 20 + data.size() / 3);
  Exprs guesses;
  const auto look_at = [&](const char* view, const Dataset& points, const Exprs& terms, Budget& means) {
    TraceStep step(means, std::string("guess from the table ") + view);
    for (const ExprPtr& guess : guess_labels(sample.kind, points, means)) {
      if (size_of(*guess) > longest) continue;
      guesses.push_back(tidied(unsorted(substitute(guess, terms, terms.size())), sample.givens));
    }
    put_shortest_first(guesses);
    step.set_result(guesses.empty() ? "no formula" : "the shortest has " + counted(size_of(*guesses[0]), "node"));
  };
  const auto look_further = [&](const char* name, const auto& make_view) {
    if (!guesses.empty() && size_of(*guesses[0]) <= short_enough) return;
    if (const std::optional<View> view = make_view()) look_at(name, view->data, view->terms, budget);
  };
  // With givens the plain view seldom shows anything, and must leave work for the others.
  const auto glance_at = [&](const char* name, const Dataset& points, const Exprs& terms) {
    if (!guesses.empty() && size_of(*guesses[0]) <= short_enough) return;
    Budget share = budget.share(budget.remaining() / 3);
    within_limit(Limit::Work, [&] { look_at(name, points, terms, share); });
  };
  if (sample.givens == 0) {
    look_at("as it is", data, sample.variables, budget);
  } else {
    if (is_optimum(sample.kind)) {
      const ExprPtr growing = guess_divided_growth(data, sample.givens, budget);
      if (growing && size_of(*growing) <= longest_with_givens) return {growing};
    }
    glance_at("as it is", data, sample.variables);
    for (const View& view : divided_views(data, sample.givens, budget)) {
      glance_at("divided by the givens", view.data, view.terms);
    }
    if (!guesses.empty() && size_of(*guesses[0]) <= longest_with_givens) return guesses;
  }
  look_further("without its bounds", [&] { return unbounded(sample, budget); });
  if (data.dimension() > 1) look_further("folded by its periods", [&] { return folded(sample, data, budget); });
  look_further("with sorted heaps", [&] { return sorted(sample, data, budget); });
  if (guesses.empty()) {
    Budget share = budget.share(budget.remaining() / 8);
    if (const ExprPtr threshold = guess_threshold(sample, share)) guesses.push_back(threshold);
  }
  if (!sample.has_mover && (guesses.empty() || size_of(*guesses[0]) > longest_plausible)) {
    const auto guess = [&] {
      return guess_from_rare_families(sample.kind, data, sorted(sample, data, budget), budget);
    };
    const ExprPtr rare = within_limit(Limit::Work, guess).value_or(nullptr);
    if (rare && size_of(*rare) <= longest) guesses.push_back(rare);
    put_shortest_first(guesses);
  }
  return guesses;
}

/// The mover's; or, for lengths and scores, the first that is bounded and short.
std::optional<std::size_t> axis_to_slice(const Sample& sample) {
  if (sample.axes.size() < 2) return std::nullopt;
  if (sample.has_mover) return sample.givens;
  for (std::size_t axis = sample.givens; axis < sample.axes.size() && is_optimum(sample.kind); ++axis) {
    if (sample.axes[axis].depth > 0) continue;
    if (!sample.axes[axis].is_open && sample.axes[axis].last <= longest_axis_to_slice) return axis;
  }
  return std::nullopt;
}

}  // namespace

Exprs guess_expressions(const Sample& sample, Budget& budget) {
  const std::optional<std::size_t> axis = axis_to_slice(sample);
  if (!axis) return guess_from_views(sample, budget);

  Budget most = budget.share(budget.remaining() / 4 * 3);
  const ExprPtr sliced =
      within_limit(Limit::Work, [&] { return guess_by_slices(sample, *axis, most); }).value_or(nullptr);
  if (sliced && size_of(*sliced) <= short_enough) return {sliced};
  Budget rest = budget.share(budget.remaining() / (sliced ? 4 : 1));
  Exprs guesses = within_limit(Limit::Work, [&] { return guess_from_views(sample, rest); }).value_or(Exprs());
  if (sliced && sample.has_mover) {
    std::erase_if(guesses, [&](const ExprPtr& guess) { return calculates_with(*guess, *axis); });
  }
  guesses.insert(guesses.begin(), sliced);
  put_shortest_first(guesses);
  return guesses;
}

}  // namespace gameproof::discovery
