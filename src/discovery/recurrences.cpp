// A recurrence is a decision tree. Its root asks whether the divided coordinate x is large: beyond a number, or beyond
// a multiple of another coordinate. Where it is, each remainder of x leads either to the value at `floor(x / base)`
// plus a small shift, perhaps negated, or to a periodic formula. Where it is not, the other guessers find a formula.
// The leaves are chosen well beyond the threshold, which is then moved in for as long as they stay right.
#include "discovery/recurrences.hpp"

#include <algorithm>
#include <cmath>
#include <optional>
#include <set>
#include <utility>

#include "core/limited.hpp"
#include "core/trace.hpp"
#include "core/vectors.hpp"
#include "discovery/guess.hpp"
#include "discovery/sets.hpp"
#include "discovery/syntax.hpp"
#include "discovery/word_evaluation.hpp"

namespace gameproof::discovery {
namespace {

constexpr std::int64_t greatest_base = 1024;
constexpr std::int64_t greatest_modulus = 64;
constexpr std::int64_t longest_period = 6;
/// Leaves are chosen where the divided coordinate is still this far beyond the threshold.
constexpr std::int64_t margin = 4;
/// Of the divided coordinate, in each class of remainders.
constexpr std::int64_t fewest_values = 6;
constexpr int most_offers = 3;
constexpr std::size_t most_cells_to_guess_from = 6000;
constexpr std::size_t longest_recurrence = 300;

/// The value where the coordinate is divided and then shifted.
struct Leaf {
  std::int64_t shift = 0;
  bool is_negated = false;
};

/// The remainders that a leaf serves.
struct Branch {
  Leaf leaf;
  std::vector<std::int64_t> residues;
};

/// The cells that differ only in the divided coordinate.
struct Column {
  std::size_t first_cell = 0;
  std::int64_t pace = 0;  // The coordinate that the threshold is a multiple of; 0 if there is none.
};

/// A formula for the cells that `is_wanted` picks, from as small a corner of the table as will do. Null for none.
ExprPtr guess_part(const Sample& sample, const std::vector<Axis>& box,
                   const std::function<bool(std::size_t)>& is_wanted, Budget& budget) {
  budget.spend(20 * sample.labels.size());
  const Sample part = sample.relabelled(
      sample.kind, [&](std::size_t cell) { return is_wanted(cell) ? sample.labels[cell] : no_position; });
  for (const std::size_t most_cells : {most_cells_to_guess_from, 4 * most_cells_to_guess_from}) {
    Sample corner = part;
    std::vector<Axis> axes = box;
    corner.crop(axes);
    while (corner.labels.size() > most_cells &&
           std::ranges::any_of(axes, [](const Axis& a) { return a.is_open && a.last > 0; })) {
      for (Axis& axis : axes) axis.last /= axis.is_open ? 2 : 1;
      corner.crop(axes);
    }
    Budget share = budget.share(budget.remaining() / 3);
    const auto guess = [&] { return guess_expressions(corner, share); };
    for (const ExprPtr& formula : within_limit(Limit::Work, guess).value_or(Exprs())) {
      if (fits(*formula, part, budget).value_or(false)) return formula;
    }
  }
  return nullptr;
}

/// The labels of one coordinate up to `last`, run by run. Null if there is no position.
ExprPtr steps(const Sample& sample, std::int64_t last) {
  std::vector<std::pair<Label, std::vector<std::int64_t>>> runs;
  for (std::int64_t x = 0; x <= last; ++x) {
    const Label label = sample.labels[static_cast<std::size_t>(x)];
    if (label != no_position && (runs.empty() || runs.back().first != label)) runs.push_back({label, {}});
    if (!runs.empty()) runs.back().second.push_back(x);
  }
  const ExprPtr& x = sample.variables[0];
  if (sample.kind == ValueKind::Outcome) {
    std::erase_if(runs, [](const auto& run) { return run.first == 0; });
    return any_of(mapped(runs, [&](const auto& run) { return among(x, run.second); }));
  }
  ExprPtr term;
  for (std::size_t i = runs.size(); i-- > 0;) {
    const ExprPtr value = make_number(runs[i].first);
    term = term ? choice(make(Op::LessEqual, {x, make_number(runs[i].second.back())}), value, term) : value;
  }
  return term;
}

/// One choice of the divided coordinate, and of the one that paces the threshold.
class Scaling {
 public:
  Scaling(const Sample& sample, std::size_t axis, std::optional<std::size_t> pacer, Budget& budget)
      : sample_(sample), axis_(axis), pacer_(pacer), budget_(budget) {
    budget.spend(3 * sample.labels.size());
    for (std::size_t cell = 0; cell < sample.labels.size(); ++cell) {
      if (coordinate(cell, axis) == 0) columns_.push_back({cell, pace_of(cell)});
    }
    std::ranges::stable_sort(columns_, {}, &Column::pace);
    for (const bool is_negated : {false, true}) {
      if (is_negated && sample.kind != ValueKind::Outcome) break;
      for (const int shift : {0, -1, 1, -2, 2, -3, 3}) leaves_.push_back({shift, is_negated});
    }
  }

  std::optional<Recurrence> guess(std::int64_t base, const Expr& query) {
    base_ = base;
    const std::set<std::int64_t> moduli = {1, 2, 3, 4, base, 2 * base, base * base, 2 * base * base};
    for (const std::int64_t modulus : moduli) {
      if (modulus > greatest_modulus || far_start(1) + modulus * fewest_values > last_) break;
      modulus_ = modulus;
      if (const std::optional<std::vector<Branch>> branches = choose_branches()) return tree(*branches, query);
    }
    return std::nullopt;
  }

 private:
  std::int64_t coordinate(std::size_t cell, std::size_t axis) const {
    return static_cast<std::int64_t>(cell / strides_[axis]) % (sample_.axes[axis].last + 1);
  }
  std::int64_t pace_of(std::size_t cell) const { return pacer_ ? coordinate(cell, *pacer_) : 0; }
  /// How far the divided coordinate is beyond its multiple of the pace.
  std::int64_t excess(std::size_t cell) const { return coordinate(cell, axis_) - base_ * pace_of(cell); }
  std::size_t cell_at(const Column& column, std::int64_t x) const {
    return column.first_cell + static_cast<std::size_t>(x) * strides_[axis_];
  }
  Label label(const Column& column, std::int64_t x) const {
    return x < 0 || x > last_ ? no_position : sample_.labels[cell_at(column, x)];
  }
  std::int64_t far_start(std::int64_t pace) const {
    return pacer_ ? base_ * (pace + margin) : std::max(base_ * margin, root_of_last_);
  }

  /// Whether `holds` at each position that has this remainder and lies well beyond the threshold.
  template <typename Test>
  bool holds_far_out(std::int64_t residue, const Test& holds) {
    budget_.spend(20);
    const std::int64_t start = far_start(0);
    for (std::int64_t x = start + (residue + modulus_ - start % modulus_) % modulus_; x <= last_; x += modulus_) {
      for (const Column& column : columns_) {
        budget_.spend(6);
        if (x < far_start(column.pace)) break;
        if (label(column, x) != no_position && !holds(column, x)) return false;
      }
    }
    return true;
  }

  bool is_right(const Leaf& leaf, const Column& column, std::int64_t x) const {
    const std::int64_t divided = x / base_ + leaf.shift;
    const Label there = label(column, divided);
    return divided < x && there != no_position && label(column, x) == (leaf.is_negated ? 1 - there : there);
  }

  /// Whether the labels of a class are the same at all its values of x, and periodic in the pace.
  bool is_periodic(std::int64_t residue) {
    const auto agree = [](Label one, Label other) { return other == no_position || one == other; };
    const auto is_steady = [&](const Column& column, std::int64_t x) {
      return agree(label(column, x), label(column, x + modulus_));
    };
    if (!holds_far_out(residue, is_steady)) return false;
    if (!pacer_) return true;
    for (std::int64_t period = 1; period <= longest_period; ++period) {
      const auto repeats = [&](const Column& column, std::int64_t x) {
        if (column.pace < period) return true;
        const Column earlier = {column.first_cell - static_cast<std::size_t>(period) * strides_[*pacer_]};
        return agree(label(column, x), label(earlier, x));
      };
      if (holds_far_out(residue, repeats)) return true;
    }
    return false;
  }

  /// Few leaves that serve all classes but the periodic ones. Empty if some class has none, or all are periodic.
  std::optional<std::vector<Branch>> choose_branches() {
    std::vector<Branch> candidates = mapped(leaves_, [](const Leaf& leaf) { return Branch{leaf}; });
    for (std::int64_t residue = 0; residue < modulus_; ++residue) {
      if (is_periodic(residue)) continue;
      bool is_served = false;
      for (Branch& branch : candidates) {
        const auto serves = [&](const Column& column, std::int64_t x) { return is_right(branch.leaf, column, x); };
        if (!holds_far_out(residue, serves)) continue;
        branch.residues.push_back(residue);
        is_served = true;
      }
      if (!is_served) return std::nullopt;
    }
    std::vector<Branch> chosen;
    while (true) {
      const Branch best = *std::ranges::max_element(candidates, {}, [](const Branch& b) { return b.residues.size(); });
      if (best.residues.empty()) return chosen.empty() ? std::nullopt : std::optional(chosen);
      for (Branch& branch : candidates)
        std::erase_if(branch.residues, [&](auto r) { return is_among(r, best.residues); });
      chosen.push_back(best);
    }
  }

  const Branch* branch_for(const std::vector<Branch>& branches, std::int64_t x) const {
    const auto serves = [&](const Branch& branch) { return is_among(x % modulus_, branch.residues); };
    const auto found = std::ranges::find_if(branches, serves);
    return found == branches.end() ? nullptr : &*found;
  }

  /// The least excess, not below 0, from which on the branches and the `periodic` formula are right.
  std::int64_t least_excess(const std::vector<Branch>& branches, const ExprPtr& periodic) {
    std::int64_t least = 0;
    std::vector<std::int32_t> point(sample_.axes.size());
    for (const Column& column : columns_) {
      for (std::size_t i = 0; i < point.size(); ++i)
        point[i] = static_cast<std::int32_t>(coordinate(column.first_cell, i));
      for (std::int64_t x = base_ * column.pace + least; x <= std::min(last_, far_start(column.pace)); ++x) {
        budget_.spend(100);
        if (label(column, x) == no_position) continue;
        point[axis_] = static_cast<std::int32_t>(x);
        const Branch* branch = branch_for(branches, x);
        const bool fits =
            branch != nullptr ? is_right(branch->leaf, column, x) : value_of(*periodic, point) == label(column, x);
        if (!fits) least = x - base_ * column.pace + 1;
      }
    }
    return least;
  }

  ExprPtr value_of_leaf(const Leaf& leaf, const Expr& query) const {
    Exprs position = sample_.variables;
    position[axis_] = plus(divided(position[axis_], base_), leaf.shift);
    const ExprPtr value = with_arguments(query, {make(Op::Tuple, std::move(position))});
    return leaf.is_negated ? negation(value) : value;
  }

  /// A formula for the positions whose excess is below `least`; null for none.
  ExprPtr guess_near(std::int64_t least) {
    std::vector<Axis> box = sample_.axes;
    const auto last = static_cast<std::int32_t>(std::max<std::int64_t>(least - 1, 0));
    if (!pacer_) box[axis_] = {.last = last, .is_open = false};
    const auto is_near = [&](std::size_t cell) { return excess(cell) < least; };
    return shortest({box.size() == 1 ? steps(sample_, last) : nullptr, guess_part(sample_, box, is_near, budget_)});
  }

  std::optional<Recurrence> tree(const std::vector<Branch>& branches, const Expr& query) {
    std::size_t served = 0;
    for (const Branch& branch : branches) served += branch.residues.size();
    ExprPtr far;
    if (std::cmp_less(served, modulus_)) {
      const auto is_periodic_cell = [&](std::size_t cell) {
        const std::int64_t x = coordinate(cell, axis_);
        return x >= far_start(pace_of(cell)) && branch_for(branches, x) == nullptr;
      };
      far = guess_part(sample_, sample_.axes, is_periodic_cell, budget_);
      if (!far) return std::nullopt;
    }
    const std::int64_t least = least_excess(branches, far);
    const ExprPtr& x = sample_.variables[axis_];
    for (std::size_t i = branches.size(); i-- > 0;) {
      const ExprPtr value = value_of_leaf(branches[i].leaf, query);
      far = far ? choice(residue_among(x, modulus_, branches[i].residues), value, far) : value;
    }

    const ExprPtr near = guess_near(least);
    if (!near) return std::nullopt;
    const ExprPtr threshold = pacer_ ? plus(times(base_, sample_.variables[*pacer_]), least) : make_number(least);
    const ExprPtr is_near = make(Op::Less, {x, threshold});
    return Recurrence{axis_, choice(is_near, near, far), is_near, near, modulus_};
  }

  const Sample& sample_;
  std::size_t axis_;
  std::optional<std::size_t> pacer_;
  Budget& budget_;
  std::vector<std::size_t> strides_ = sample_.strides();
  std::int64_t last_ = sample_.axes[axis_].last;
  std::int64_t root_of_last_ = std::lround(std::sqrt(last_));
  std::vector<Column> columns_;  // By rising pace.
  std::vector<Leaf> leaves_;
  std::int64_t base_ = 2;
  std::int64_t modulus_ = 1;
};

}  // namespace

void guess_recurrences(const Sample& sample, const Expr& query, Budget& budget,
                       const std::function<bool(const Recurrence&)>& accepts) {
  const TraceStep step(budget, "a recurrence");
  std::vector<Scaling> scalings;
  std::int64_t longest = 0;
  for (std::size_t axis = 0; axis < sample.axes.size(); ++axis) {
    if (!sample.axes[axis].is_open) continue;
    longest = std::max<std::int64_t>(longest, sample.axes[axis].last);
    for (std::size_t pacer = 0; pacer < sample.axes.size(); ++pacer) {
      if (!sample.axes[pacer].is_open) continue;
      scalings.emplace_back(sample, axis, pacer == axis ? std::nullopt : std::optional(pacer), budget);
    }
  }
  // The table must hold two divisions, or a leaf may fit just because the divided positions are all alike.
  int offers = 0;
  for (std::int64_t base = 2; base <= greatest_base && 2 * base * base <= longest; ++base) {
    for (Scaling& scaling : scalings) {
      const std::optional<Recurrence> found = scaling.guess(base, query);
      if (!found || size_of(*found->value) > longest_recurrence) continue;
      if (accepts(*found) || ++offers == most_offers) return;
    }
  }
}

}  // namespace gameproof::discovery
