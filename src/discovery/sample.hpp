// The data that guessers work from: a box of values, and the same as a list of labelled points.
#pragma once

#include <cstddef>
#include <cstdint>
#include <limits>
#include <span>
#include <vector>

#include "core/budget.hpp"
#include "core/expr.hpp"
#include "evaluator/table.hpp"

namespace gameproof::discovery {

/// A value; or, for outcomes, 1 where the player to move loses and 0 where they do not.
using Label = std::int64_t;
/// A guess is free here: it is no position, or its value is not known.
inline constexpr Label no_position = std::numeric_limits<Label>::min();
/// Values beyond this count as unknown, so that the guessers' arithmetic stays within a word.
inline constexpr Label greatest_label = Label{1} << 53;

/// What a label does not tell about a position.
enum class Mark : std::uint8_t { None, Drawn, Undefined, Undecided };

using Point = std::span<const std::int32_t>;

struct Axis {
  std::int32_t last = 0;
  bool is_open = true;  // Positions go on beyond `last`.
  /// So many cells lie below zero: cell i stands for the value i - depth. Always 0 in a Dataset.
  std::int32_t depth = 0;
};

bool is_within(Point point, const std::vector<Axis>& axes);

/// Cells are in lexicographic order: the last axis runs fastest.
struct Sample {
  ValueKind kind = ValueKind::Outcome;
  Exprs variables;
  std::vector<Axis> axes;
  std::vector<Label> labels;
  std::size_t givens = 0;   // So many of the first axes are givens.
  bool has_mover = false;   // The axis after the givens is the player to move.
  bool has_draws = false;   // It holds outcomes, and the rules allow a draw.
  std::vector<Mark> marks;  // One for each cell, or none at all.

  Mark mark(std::size_t cell) const { return marks.empty() ? Mark::None : marks[cell]; }
  bool is_position(std::size_t cell) const { return labels[cell] != no_position || mark(cell) != Mark::None; }
  /// The same box without marks, in which each position has the label that `relabel` gives its cell.
  template <typename Relabel>
  Sample relabelled(ValueKind new_kind, const Relabel& relabel) const {
    Sample result{.kind = new_kind, .variables = variables, .axes = axes, .givens = givens, .has_mover = has_mover};
    result.labels.reserve(labels.size());
    for (std::size_t cell = 0; cell < labels.size(); ++cell) {
      result.labels.push_back(is_position(cell) ? relabel(cell) : no_position);
    }
    return result;
  }

  bool has_negatives() const;
  std::vector<std::size_t> strides() const;
  /// Steps to the next cell's coordinates.
  void advance(std::vector<std::int32_t>& point) const;
  /// The greatest absolute value of each coordinate in any position; -1 if there is no position.
  std::vector<std::int32_t> greatest_coordinates() const;
  /// Keeps the cells within `smaller`, which become the axes.
  void crop(const std::vector<Axis>& smaller);
};

/// Every axis starts out open.
Sample sample_of(const evaluator::Table& table, ValueKind kind, Exprs variables, Budget& budget);

/// How far out a point lies along the open axes, in thirds of the box. Exceptions to a pattern and its thresholds must
/// lie in the inner third, so the other two are held-out evidence for it.
enum class Ring : std::uint8_t { Inner, Middle, Outer };

/// Some points of a dataset, by index.
using Indices = std::vector<std::uint32_t>;

/// Labelled points. A guess must agree with these, and is free everywhere else.
struct Dataset {
  Exprs variables;
  std::vector<Axis> axes;
  std::vector<std::int32_t> coordinates;
  std::vector<Label> labels;
  std::vector<Ring> rings;

  std::size_t size() const { return labels.size(); }
  std::size_t dimension() const { return axes.size(); }
  Point point(std::size_t i) const { return {coordinates.data() + i * dimension(), dimension()}; }
  bool is_far(std::size_t i) const { return rings[i] != Ring::Inner; }
  Indices far_points() const;
  std::vector<std::size_t> all_axes() const;
  std::vector<std::size_t> open_axes() const;
  std::int32_t least(std::size_t axis) const;

  void add(Point point, Label label);
  /// Each point under the label that `relabel` gives its index; those given no_position are left out.
  template <typename Relabel>
  Dataset relabelled(const Relabel& relabel) const {
    Dataset result{.variables = variables, .axes = axes};
    for (std::size_t i = 0; i < size(); ++i) {
      const Label label = relabel(i);
      if (label != no_position) result.add(point(i), label);
    }
    return result;
  }
};

/// At most `most` of the points, spread evenly.
Indices spread(const Indices& points, std::size_t most);

/// A dataset whose variables stand for terms of the game's coordinates.
struct View {
  Dataset data;
  Exprs terms;
};

Dataset dataset_of(const Sample& sample, const std::vector<Axis>& axes, Budget& budget);

}  // namespace gameproof::discovery
