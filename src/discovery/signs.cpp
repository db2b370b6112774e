// A set is first tried as a threshold. Otherwise the table is cut at zero, and the negative side is read in a mirror.
#include "discovery/signs.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "core/trace.hpp"
#include "core/vectors.hpp"
#include "discovery/guess.hpp"
#include "discovery/sets.hpp"
#include "discovery/syntax.hpp"
#include "discovery/thresholds.hpp"

namespace gameproof::discovery {
namespace {

/// The cells at 0, sign, 2 * sign, ... on the axis, which is closed if the positions soon end on this side.
Sample side_of(const Sample& sample, std::size_t axis, std::int32_t sign, Budget& budget) {
  const Axis& whole = sample.axes[axis];
  Sample side{.kind = sample.kind,
              .variables = sample.variables,
              .axes = sample.axes,
              .givens = sample.givens,
              .has_mover = sample.has_mover};
  side.axes[axis] = {.last = sign < 0 ? whole.depth : whole.last - whole.depth, .is_open = whole.is_open};
  const auto stride = static_cast<std::ptrdiff_t>(sample.strides()[axis]);
  for (std::ptrdiff_t start = 0; start < std::ssize(sample.labels); start += stride * (whole.last + 1)) {
    for (std::int32_t step = 0; step <= side.axes[axis].last; ++step) {
      const auto first = sample.labels.begin() + start + stride * (whole.depth + sign * step);
      side.labels.insert(side.labels.end(), first, first + stride);
    }
  }
  budget.spend(20 * side.labels.size());
  const std::int32_t greatest = side.greatest_coordinates()[axis];
  if (greatest >= 0 && (!whole.is_open || 3 * greatest <= side.axes[axis].last)) {
    std::vector<Axis> axes = side.axes;
    axes[axis] = {.last = greatest, .is_open = false};
    side.crop(axes);
  }
  return side;
}

bool is_empty(const Sample& sample) {
  return std::ranges::count(sample.labels, no_position) == std::ssize(sample.labels);
}

/// Takes needless signs out of a mirrored guess: `-x >= 2` is `x <= -2`.
ExprPtr with_fewer_signs(const ExprPtr& guess) {
  if (guess->args.empty()) return guess;
  const Exprs args = mapped(guess->args, with_fewer_signs);
  if (args[0]->op != Op::Negate) return with_arguments(*guess, args);
  const ExprPtr& negated = args[0]->args[0];
  if (guess->op == Op::Negate) return negated;
  static constexpr std::pair<Op, Op> mirrored[] = {{Op::Equal, Op::Equal},
                                                   {Op::NotEqual, Op::NotEqual},
                                                   {Op::LessEqual, Op::GreaterEqual},
                                                   {Op::GreaterEqual, Op::LessEqual}};
  for (const auto& [op, mirror] : mirrored) {
    if (guess->op == op && args[1]->op == Op::Number) return make(mirror, {negated, make_number(-args[1]->value)});
  }
  return with_arguments(*guess, args);
}

}  // namespace

Exprs guess_with_signs(const Sample& sample, Budget& budget) {
  {
    Budget most = budget.share(budget.remaining() / 4 * 3);
    if (const ExprPtr threshold = guess_threshold(sample, most)) return {threshold};
  }
  std::size_t axis = 0;
  while (sample.axes[axis].depth == 0) ++axis;
  const ExprPtr& x = sample.variables[axis];
  const auto applied = [&](const ExprPtr& guess, Op op) {
    Exprs terms = sample.variables;
    terms[axis] = make(op, {x});
    return with_fewer_signs(substitute(guess, terms, terms.size()));
  };
  Exprs sides;
  for (const std::int32_t sign : {1, -1}) {
    const TraceStep step(budget, fmt::format("guess for {} {} 0", x->name, sign > 0 ? ">=" : "<="));
    const Sample side = side_of(sample, axis, sign, budget);
    if (is_empty(side)) continue;
    const ExprPtr guess = shortest(guess_expressions(side, budget));
    if (!guess) return {};
    sides.push_back(sign > 0 ? guess : applied(guess, Op::Negate));
    for (const ExprPtr& whole : {sides.back(), applied(guess, Op::Abs)}) {
      if (fits(*whole, sample, budget) == true) return {whole};
    }
  }
  if (sides.size() < 2) return sides;
  return {choice(make(Op::GreaterEqual, {x, make_number(0)}), sides[0], sides[1])};
}

}  // namespace gameproof::discovery
