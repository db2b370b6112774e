// Along one axis, each line of the table must change its label once at most. The places of the changes are a table of
// integers, which is guessed like one of scores. A line without a change has its boundary outside the box, or has none.
#include "discovery/thresholds.hpp"

#include <algorithm>
#include <optional>

#include "core/limited.hpp"
#include "discovery/guess.hpp"
#include "discovery/sets.hpp"
#include "discovery/syntax.hpp"
#include "discovery/word_evaluation.hpp"

namespace gameproof::discovery {
namespace {

/// The lines along one axis. Both samples are over the other axes.
struct Lines {
  Sample boundaries;  // The value of the coordinate at which the line changes.
  Sample constants;   // The label of a line that does not.
};

Sample without_axis(const Sample& sample, std::size_t axis, ValueKind kind) {
  Sample rest{.kind = kind, .givens = sample.givens, .has_mover = sample.has_mover};
  for (std::size_t i = 0; i < sample.axes.size(); ++i) {
    if (i == axis) continue;
    rest.variables.push_back(make_variable(rest.axes.size(), sample.variables[i]->name));
    rest.axes.push_back(sample.axes[i]);
  }
  return rest;
}

/// Empty unless the members of each line are those that stand in `relation` to some boundary.
std::optional<Lines> lines_along(const Sample& sample, std::size_t axis, Op relation, Budget& budget) {
  Lines lines = {without_axis(sample, axis, ValueKind::Score), without_axis(sample, axis, ValueKind::Outcome)};
  const std::size_t stride = sample.strides()[axis];
  const std::size_t length = static_cast<std::size_t>(sample.axes[axis].last) + 1;
  const Label marker = relation == Op::Less ? 0 : 1;  // The label at the boundary.
  for (std::size_t line = 0; line < sample.labels.size() / length; ++line) {
    budget.spend(4 * length);
    const std::size_t start = line / stride * stride * length + line % stride;
    Label boundary = no_position;
    bool has_other = false;
    for (std::size_t i = 0; i < length; ++i) {
      const Label label = sample.labels[start + i * stride];
      if (label == no_position) continue;
      if (boundary != no_position && (label == marker) == (relation == Op::Equal)) return std::nullopt;
      if (label != marker) has_other = true;
      if (label == marker && boundary == no_position) boundary = static_cast<Label>(i) - sample.axes[axis].depth;
    }
    Label constant = no_position;
    if (has_other != (boundary != no_position)) constant = has_other ? 1 - marker : marker;
    lines.boundaries.labels.push_back(has_other ? boundary : no_position);
    lines.constants.labels.push_back(constant);
  }
  return lines;
}

/// `x relation boundary`, or null. The guessers do best on values that start at 0 and are mostly positive.
ExprPtr compare_with(const ExprPtr& x, Op relation, Sample boundaries, const Exprs& others, Budget& budget) {
  const auto first = std::ranges::find_if(boundaries.labels, [](Label label) { return label != no_position; });
  if (first == boundaries.labels.end()) return nullptr;
  Label offset = *first;
  Label total = 0;
  for (const Label label : boundaries.labels) total += label == no_position ? 0 : label - offset;
  const Label sign = total < 0 ? -1 : 1;
  for (Label& label : boundaries.labels) {
    if (label != no_position) label = sign * (label - offset);
  }
  // A steep boundary leaves the box early.
  const std::vector<std::int32_t> greatest = boundaries.greatest_coordinates();
  std::vector<Axis> axes = boundaries.axes;
  for (std::size_t i = 0; i < axes.size(); ++i) {
    if (axes[i].is_open && axes[i].depth == 0) axes[i].last = greatest[i];
  }
  boundaries.crop(axes);

  const ExprPtr guess = shortest(guess_expressions(boundaries, budget));
  if (!guess) return nullptr;
  const ExprPtr term = substitute(guess, others, others.size() + 1);
  if (offset == 1 && relation != Op::Equal) {
    relation = relation == Op::Less ? Op::LessEqual : Op::Greater;
    offset = 0;
  }
  if (sign > 0) return make(relation, {x, plus(term, offset)});
  return make(relation, {make(Op::Add, {x, term}), make_number(offset)});
}

/// The lines that have `label` throughout and must be named, since `formula` is wrong somewhere on them.
Sample exceptional_lines(const Sample& sample, std::size_t axis, const Lines& lines, const Expr& formula, Label label,
                         Budget& budget) {
  Sample set = lines.constants;
  const std::size_t stride = sample.strides()[axis];
  const std::size_t block = stride * (static_cast<std::size_t>(sample.axes[axis].last) + 1);
  std::ranges::fill(set.labels, no_position);
  const Work each = work_of(formula);
  std::vector<std::int32_t> point(sample.axes.size(), 0);
  std::vector<std::int32_t> values = point;
  for (std::size_t cell = 0; cell < sample.labels.size(); ++cell, sample.advance(point)) {
    if (sample.labels[cell] == no_position) continue;
    budget.spend(each);
    const std::size_t line = cell / block * stride + cell % stride;
    for (std::size_t i = 0; i < point.size(); ++i) values[i] = point[i] - sample.axes[i].depth;
    if (lines.constants.labels[line] != label) {
      set.labels[line] = 0;
    } else if (value_of(formula, values) != label) {
      set.labels[line] = 1;
    }
  }
  return set;
}

ExprPtr threshold_along(const Sample& sample, std::size_t axis, Op relation, Budget& budget) {
  const std::optional<Lines> lines = lines_along(sample, axis, relation, budget);
  if (!lines) return nullptr;
  Exprs others = sample.variables;
  others.erase(others.begin() + static_cast<std::ptrdiff_t>(axis));
  ExprPtr formula = compare_with(sample.variables[axis], relation, lines->boundaries, others, budget);
  if (!formula) return nullptr;
  for (const Label label : {0, 1}) {
    const Sample set = exceptional_lines(sample, axis, *lines, *formula, label, budget);
    if (std::ranges::count(set.labels, 1) == 0) continue;
    // Without negative values, a boundary that is only sometimes in sight is too often an accident.
    const ExprPtr guess = sample.axes[axis].depth > 0 ? shortest(guess_expressions(set, budget)) : nullptr;
    if (!guess) return nullptr;
    formula = choice(substitute(guess, others, sample.axes.size()), make_truth(label == 1), formula);
  }
  return fits(*formula, sample, budget) == true ? formula : nullptr;
}

}  // namespace

ExprPtr guess_threshold(const Sample& sample, Budget& budget) {
  if (sample.kind != ValueKind::Outcome || sample.axes.size() < 2) return nullptr;
  for (std::size_t axis = sample.axes.size(); axis-- > sample.givens;) {
    const bool is_signed = sample.axes[axis].depth > 0;
    if (!is_signed && (!sample.axes[axis].is_open || sample.has_negatives())) continue;
    for (const Op relation : {Op::GreaterEqual, Op::Less, Op::Equal}) {
      if (relation == Op::Equal && !is_signed) continue;
      const auto guess = [&] { return threshold_along(sample, axis, relation, budget); };
      const std::optional<ExprPtr> found = within_limit(Limit::Work, guess);
      if (!found) return nullptr;
      if (*found) return *found;
    }
  }
  return nullptr;
}

}  // namespace gameproof::discovery
