#include "discovery/slices.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "core/trace.hpp"
#include "discovery/guess.hpp"
#include "discovery/syntax.hpp"

namespace gameproof::discovery {
namespace {

/// Some values of the coordinate, and the guess that they share.
struct Case {
  std::vector<std::int64_t> values;
  ExprPtr guess;
};

/// The cells with this value on the axis, as a sample without that axis.
Sample slice_of(const Sample& sample, std::size_t axis, std::int32_t value, Budget& budget) {
  Sample slice{.kind = sample.kind, .givens = sample.givens};
  for (std::size_t i = 0; i < sample.axes.size(); ++i) {
    if (i == axis) continue;
    slice.variables.push_back(make_variable(slice.axes.size(), sample.variables[i]->name));
    slice.axes.push_back(sample.axes[i]);
  }
  const auto stride = static_cast<std::ptrdiff_t>(sample.strides()[axis]);
  const std::ptrdiff_t block = stride * (sample.axes[axis].last + 1);
  for (std::ptrdiff_t start = stride * value; start < std::ssize(sample.labels); start += block) {
    slice.labels.insert(slice.labels.end(), sample.labels.begin() + start, sample.labels.begin() + start + stride);
  }
  budget.spend(5 * slice.labels.size());
  return slice;
}

}  // namespace

ExprPtr guess_by_slices(const Sample& sample, std::size_t axis, Budget& budget) {
  const ExprPtr& variable = sample.variables[axis];
  Exprs others = sample.variables;
  others.erase(others.begin() + static_cast<std::ptrdiff_t>(axis));

  std::vector<Case> cases;
  for (std::int32_t value = 0; value <= sample.axes[axis].last; ++value) {
    const TraceStep step(budget, fmt::format("guess for {} == {}", variable->name, value));
    const Sample slice = slice_of(sample, axis, value, budget);
    if (std::ranges::count(slice.labels, no_position) == std::ssize(slice.labels)) continue;
    const Exprs guesses = guess_expressions(slice, budget);
    if (guesses.empty()) return nullptr;
    const ExprPtr guess = substitute(guesses[0], others, sample.variables.size());
    const auto earlier = std::ranges::find_if(cases, [&](const Case& one) { return same(*one.guess, *guess); });
    if (earlier == cases.end()) {
      cases.push_back({{value}, guess});
    } else {
      earlier->values.push_back(value);
    }
  }
  if (cases.empty()) return nullptr;
  ExprPtr whole = cases.back().guess;
  for (std::size_t i = cases.size() - 1; i-- > 0;)
    whole = choice(among(variable, cases[i].values), cases[i].guess, whole);
  return whole;
}

bool calculates_with(const Expr& guess, std::size_t slot) {
  if (is_slot(guess, slot)) return true;
  const bool is_equation = guess.op == Op::Equal || guess.op == Op::NotEqual;
  if (is_equation && is_slot(*guess.args[0], slot) && guess.args[1]->op == Op::Number) return false;
  return std::ranges::any_of(guess.args, [&](const ExprPtr& arg) { return calculates_with(*arg, slot); });
}

}  // namespace gameproof::discovery
