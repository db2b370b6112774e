#include "discovery/sample.hpp"

#include <algorithm>
#include <cstdlib>
#include <limits>
#include <numeric>
#include <utility>

namespace gameproof::discovery {
namespace {

/// Requires a position.
std::pair<Label, Mark> read_cell(const evaluator::Table& table, ValueKind kind, std::uint64_t cell) {
  switch (table.state(cell)) {
    case evaluator::CellState::Undefined: return {no_position, Mark::Undefined};
    case evaluator::CellState::Undecided: return {no_position, Mark::Undecided};
    case evaluator::CellState::Known: break;
  }
  if (evaluator::is_one_bit(kind)) return {table.loses(cell) ? 1 : 0, table.draws(cell) ? Mark::Drawn : Mark::None};
  const Integer value = table.integer(cell);
  if (value > greatest_label || value < -greatest_label) return {no_position, Mark::Undecided};
  return {value.small(), Mark::None};
}

}  // namespace

bool is_within(Point point, const std::vector<Axis>& axes) {
  return std::ranges::equal(point, axes, [](std::int32_t value, const Axis& axis) { return value <= axis.last; });
}

bool Sample::has_negatives() const {
  return std::ranges::any_of(axes, [](const Axis& axis) { return axis.depth > 0; });
}

std::vector<std::size_t> Sample::strides() const {
  std::vector<std::size_t> result(axes.size(), 1);
  for (std::size_t i = axes.size(); i-- > 1;) result[i - 1] = result[i] * static_cast<std::size_t>(axes[i].last + 1);
  return result;
}

void Sample::advance(std::vector<std::int32_t>& point) const {
  for (std::size_t i = axes.size(); i-- > 0;) {
    if (++point[i] <= axes[i].last) return;
    point[i] = 0;
  }
}

std::vector<std::int32_t> Sample::greatest_coordinates() const {
  std::vector<std::int32_t> greatest(axes.size(), -1);
  std::vector<std::int32_t> point(axes.size(), 0);
  for (std::size_t cell = 0; cell < labels.size(); ++cell) {
    if (is_position(cell)) {
      for (std::size_t i = 0; i < point.size(); ++i)
        greatest[i] = std::max(greatest[i], std::abs(point[i] - axes[i].depth));
    }
    advance(point);
  }
  return greatest;
}

void Sample::crop(const std::vector<Axis>& smaller) {
  std::vector<std::int32_t> point(axes.size(), 0);
  std::size_t kept = 0;
  for (std::size_t cell = 0; cell < labels.size(); ++cell, advance(point)) {
    if (!is_within(point, smaller)) continue;
    if (!marks.empty()) marks[kept] = marks[cell];
    labels[kept++] = labels[cell];
  }
  labels.resize(kept);
  if (!marks.empty()) marks.resize(kept);
  axes = smaller;
}

Sample sample_of(const evaluator::Table& table, ValueKind kind, Exprs variables, Budget& budget) {
  Sample sample{.kind = kind, .variables = std::move(variables)};
  for (const std::uint64_t last : table.last()) sample.axes.push_back({.last = static_cast<std::int32_t>(last)});
  budget.require_memory(table.cells() * sizeof(Label), "the table to guess from");
  sample.labels.assign(table.cells(), no_position);
  for (std::uint64_t cell = 0; cell < sample.labels.size(); ++cell) {
    budget.spend(20);
    if (!table.is_position(cell)) continue;
    const auto [label, mark] = read_cell(table, kind, cell);
    sample.labels[cell] = label;
    if (mark == Mark::None) continue;
    sample.marks.resize(sample.labels.size());
    sample.marks[cell] = mark;
  }
  return sample;
}

Indices Dataset::far_points() const {
  Indices far;
  for (std::uint32_t i = 0; i < size(); ++i) {
    if (is_far(i)) far.push_back(i);
  }
  return far;
}

std::vector<std::size_t> Dataset::all_axes() const {
  std::vector<std::size_t> all(dimension());
  std::iota(all.begin(), all.end(), 0);
  return all;
}

std::vector<std::size_t> Dataset::open_axes() const {
  std::vector<std::size_t> open = all_axes();
  std::erase_if(open, [&](std::size_t axis) { return !axes[axis].is_open; });
  return open;
}

std::int32_t Dataset::least(std::size_t axis) const {
  std::int32_t result = std::numeric_limits<std::int32_t>::max();
  for (std::size_t i = 0; i < size() && result > 0; ++i) result = std::min(result, point(i)[axis]);
  return result;
}

void Dataset::add(Point point, Label label) {
  Ring ring = Ring::Inner;
  for (std::size_t axis = 0; axis < axes.size(); ++axis) {
    coordinates.push_back(point[axis]);
    if (!axes[axis].is_open || 3 * point[axis] <= axes[axis].last) continue;
    ring = std::max(ring, 3 * point[axis] <= 2 * axes[axis].last ? Ring::Middle : Ring::Outer);
  }
  labels.push_back(label);
  rings.push_back(ring);
}

Indices spread(const Indices& points, std::size_t most) {
  if (points.size() <= most) return points;
  // Steps in the golden ratio, which keep time with no period of the data.
  Indices chosen;
  for (std::uint32_t k = 0, phase = 0; k < most; ++k, phase += 0x9E3779B9U) {
    chosen.push_back(points[(std::uint64_t{phase} * points.size()) >> 32]);
  }
  return chosen;
}

Dataset dataset_of(const Sample& sample, const std::vector<Axis>& axes, Budget& budget) {
  Dataset data{.variables = sample.variables, .axes = axes};
  std::vector<std::int32_t> point(axes.size(), 0);
  for (const Label label : sample.labels) {
    budget.spend(15);
    if (label != no_position) data.add(point, label);
    sample.advance(point);
  }
  return data;
}

}  // namespace gameproof::discovery
