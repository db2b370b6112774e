// Learns a decision tree whose tests are linear and whose leaves are periodic (top-down induction by information gain).
//
// A piece of the dataset that is thin in some direction, such as a bounded coordinate or a band along a diagonal, is
// taken slice by slice. Any other is cut along the line that leaves the least uncertainty about a label once the
// remainders of its point are known. Each periodic piece gives clauses, which clauses.cpp shortens.
#include "discovery/guess_linear.hpp"

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <map>
#include <numeric>

#include "discovery/periodic.hpp"

namespace gameproof::discovery {
namespace {

constexpr std::size_t most_cuts_in_a_row = 12;
constexpr std::size_t most_clauses = 600;
constexpr std::int32_t steepest_slope = 5;
constexpr std::int32_t shortest_opening = 12;
constexpr std::int64_t longest_period_across_a_band = 4;
/// What a cut costs, beside the entropy that it leaves. Boundaries pass near the origin; a cut far from it is more
/// likely an artefact of the box.
constexpr double bits_per_class = 4;
constexpr double bits_for_a_steep_line = 8;
constexpr double bits_per_step_from_origin = 0.25;

using Axes = std::vector<std::size_t>;

/// The lines p x = q y other than the diagonal.
std::vector<LinearForm> steep_forms(std::size_t dimension, const Axes& axes) {
  const std::int32_t steepest = axes.size() == 2 ? steepest_slope : 2;
  std::vector<LinearForm> forms;
  for (std::size_t second = 1; second < axes.size() && axes.size() <= 3; ++second) {
    for (std::size_t first = 0; first < second; ++first) {
      for (std::int32_t larger = 2; larger <= steepest; ++larger) {
        for (std::int32_t smaller = 1; smaller < larger; ++smaller) {
          if (std::gcd(larger, smaller) != 1) continue;
          for (const bool first_is_larger : {false, true}) {
            LinearForm& form = forms.emplace_back(dimension, 0);
            form[axes[first]] = first_is_larger ? larger : smaller;
            form[axes[second]] = first_is_larger ? -smaller : -larger;
          }
        }
      }
    }
  }
  return forms;
}

/// The forms whose zero sets reach far out: single coordinates, and those with both signs.
std::vector<LinearForm> level_forms(std::size_t dimension, const Axes& axes) {
  std::vector<LinearForm> forms = unit_forms(dimension, axes);
  std::erase_if(forms, [](const LinearForm& form) {
    return std::ranges::count(form, -1) == 0 && std::ranges::count(form, 1) > 1;
  });
  return forms;
}

struct Cut {
  LinearForm form;
  std::int64_t low = 0;  // One side has form >= low.
  std::int64_t modulus = 1;
  double bits = 1e300;
};

/// Scores cuts of some points by the entropy of the labels within each side's classes of remainders.
class CutFinder {
 public:
  CutFinder(const Dataset& data, const Indices& points, const Axes& axes, const std::vector<double>& n_log_n,
            Budget& budget)
      : data_(data), points_(points), axes_(axes), n_log_n_(n_log_n), budget_(budget) {}

  std::optional<Cut> run() {
    for (const std::int64_t modulus : {1, 2, 3, 4, 5, 6, 7, 8, 10, 12}) {
      if (modulus > 1 && class_count(modulus, axes_.size()) * 6 > points_.size()) break;
      try_forms(level_forms(data_.dimension(), axes_), modulus, 0);
    }
    try_forms(steep_forms(data_.dimension(), axes_), best_.modulus, bits_for_a_steep_line);
    if (best_.form.empty()) return std::nullopt;
    return best_;
  }

 private:
  using Counts = std::vector<std::uint32_t>;  // Two for each class: its points labelled 0, and 1.

  double entropy(std::uint32_t zeros, std::uint32_t ones) const {
    return n_log_n_[zeros + ones] - n_log_n_[zeros] - n_log_n_[ones];
  }

  void try_forms(const std::vector<LinearForm>& forms, std::int64_t modulus, double penalty) {
    const std::size_t classes = class_count(modulus, axes_.size());
    Counts total(2 * classes, 0);
    slots_.clear();
    for (const std::uint32_t i : points_) {
      slots_.push_back(2 * class_of(data_.point(i), axes_, modulus) + static_cast<std::size_t>(data_.labels[i]));
      ++total[slots_.back()];
    }
    for (const LinearForm& form : forms)
      try_form(form, modulus, total, penalty + bits_per_class * static_cast<double>(classes));
  }

  void try_form(const LinearForm& form, std::int64_t modulus, const Counts& total, double penalty) {
    std::int64_t norm = 0;
    for (const std::int32_t coefficient : form) norm = std::max<std::int64_t>(norm, std::abs(coefficient));
    const std::int64_t reach = norm * (data_.axes[axes_[0]].last / 3) + 1;
    const std::size_t width = total.size();
    const auto levels = static_cast<std::size_t>(2 * reach + 1);
    budget_.spend(6 * points_.size() + 3 * levels * width);

    Counts by_level(levels * width, 0);
    for (std::size_t k = 0; k < points_.size(); ++k) {
      const std::int64_t level = std::clamp(value_of(form, data_.point(points_[k])), -reach, reach) + reach;
      ++by_level[static_cast<std::size_t>(level) * width + slots_[k]];
    }
    Counts below(width, 0);
    std::size_t passed = 0;
    for (std::size_t level = 0; level + 1 < levels; ++level) {
      const std::size_t before = passed;
      for (std::size_t slot = 0; slot < width; ++slot) {
        below[slot] += by_level[level * width + slot];
        passed += by_level[level * width + slot];
      }
      if (passed == before || passed == points_.size()) continue;
      const std::int64_t low = static_cast<std::int64_t>(level) - reach + 1;
      double bits = penalty + bits_per_step_from_origin * static_cast<double>(std::abs(low));
      for (std::size_t slot = 0; slot < width; slot += 2) {
        bits += entropy(below[slot], below[slot + 1]) +
                entropy(total[slot] - below[slot], total[slot + 1] - below[slot + 1]);
      }
      if (bits < best_.bits - 1e-6) best_ = {form, low, modulus, bits};
    }
  }

  const Dataset& data_;
  const Indices& points_;
  const Axes& axes_;
  const std::vector<double>& n_log_n_;
  Budget& budget_;
  std::vector<std::size_t> slots_;  // Of each point, in Counts.
  Cut best_;
};

class DecisionTree {
 public:
  DecisionTree(const Dataset& data, Budget& budget) : data_(data), budget_(budget) {}

  std::optional<std::vector<Clause>> run() {
    const Indices far = data_.far_points();
    if (far.empty() && 2 * std::ranges::count(data_.labels, 1) > std::ssize(data_.labels)) clauses_.emplace_back();
    if (!fit(far, data_.all_axes(), 0)) return std::nullopt;
    return std::move(clauses_);
  }

 private:
  /// Adds clauses for `points`, which meet the conditions in path_ and are determined by their coordinates on `axes`.
  bool fit(const Indices& points, const Axes& axes, std::size_t cuts) {
    const auto closed = std::ranges::find_if(axes, [&](std::size_t axis) { return !data_.axes[axis].is_open; });
    if (closed != axes.end()) return fit_slices(points, axes, axis_form(data_.dimension(), *closed), cuts);
    const std::optional<Period> period = find_period(data_, points, axes, budget_);
    const bool is_simple = period && period->modulus <= longest_period_across_a_band;
    if (const auto form = is_simple || axes.size() < 2 ? std::nullopt : thin_direction(points, axes)) {
      const std::size_t earlier = clauses_.size();
      if (fit_slices(points, axes, *form, cuts)) return true;
      clauses_.resize(earlier);
      return period && add_clauses(*period, axes);
    }
    if (period) return add_clauses(*period, axes);
    return axes.size() > 1 && cuts < most_cuts_in_a_row && fit_sides(points, axes, cuts + 1);
  }

  bool add_clauses(const Period& period, const Axes& axes) {
    for (Clause& clause : clauses_of(period, data_.dimension(), axes, budget_)) {
      clause.insert(clause.end(), path_.begin(), path_.end());
      clauses_.push_back(std::move(clause));
    }
    return clauses_.size() <= most_clauses;
  }

  bool fit_within(const Condition& condition, const Indices& points, const Axes& axes, std::size_t cuts) {
    path_.push_back(condition);
    const bool fits = fit(points, axes, cuts);
    path_.pop_back();
    return fits;
  }

  bool fit_slices(const Indices& points, Axes axes, const LinearForm& form, std::size_t cuts) {
    budget_.spend(20 * points.size());
    std::map<std::int64_t, Indices> slices;
    for (const std::uint32_t i : points) slices[value_of(form, data_.point(i))].push_back(i);
    std::size_t determined = axes.size() - 1;
    while (form[axes[determined]] == 0) --determined;
    axes.erase(axes.begin() + static_cast<std::ptrdiff_t>(determined));
    return std::ranges::all_of(slices, [&](const auto& slice) {
      return fit_within({.form = form, .values = {slice.first}}, slice.second, axes, cuts);
    });
  }

  bool fit_sides(const Indices& points, const Axes& axes, std::size_t cuts) {
    while (n_log_n_.size() <= points.size()) {
      const auto n = static_cast<double>(n_log_n_.size());
      n_log_n_.push_back(n * std::log2(n));
      budget_.spend(15);
    }
    const std::optional<Cut> cut = CutFinder(data_, points, axes, n_log_n_, budget_).run();
    if (!cut) return false;
    Indices below;
    Indices above;
    for (const std::uint32_t i : points) (value_of(cut->form, data_.point(i)) < cut->low ? below : above).push_back(i);
    return fit_within({.form = cut->form, .high = cut->low - 1}, below, axes, cuts) &&
           fit_within({.form = cut->form, .low = cut->low}, above, axes, cuts);
  }

  /// A form whose range is no wider in the outer ring than in the middle one; the narrowest, if there are several.
  std::optional<LinearForm> thin_direction(const Indices& points, const Axes& axes) {
    std::vector<LinearForm> forms = level_forms(data_.dimension(), axes);
    for (LinearForm& form : steep_forms(data_.dimension(), axes)) forms.push_back(std::move(form));
    std::optional<LinearForm> best;
    std::int64_t narrowest = Condition::no_high;
    for (const LinearForm& form : forms) {
      budget_.spend(5 * points.size());
      Condition middle{.low = Condition::no_high, .high = Condition::no_low};
      Condition outer = middle;
      for (const std::uint32_t i : points) {
        Condition& range = data_.rings[i] == Ring::Outer ? outer : middle;
        const std::int64_t value = value_of(form, data_.point(i));
        range.low = std::min(range.low, value);
        range.high = std::max(range.high, value);
      }
      if (middle.low > middle.high || outer.low < middle.low || outer.high > middle.high) continue;
      if (middle.high - middle.low < narrowest) {
        narrowest = middle.high - middle.low;
        best = form;
      }
    }
    return best;
  }

  const Dataset& data_;
  Budget& budget_;
  Clause path_;
  std::vector<Clause> clauses_;
  std::vector<double> n_log_n_{0};
};

/// Where a pattern sets in late along the one open axis, adds clauses for what comes before it, which may have a
/// pattern of its own. False if it has none.
bool add_opening(std::vector<Clause>& clauses, const Dataset& data, std::size_t axis, Budget& budget) {
  std::int32_t last = -1;
  for (std::size_t i = 0; i < data.size(); ++i) {
    if (data.is_far(i)) continue;
    budget.spend(30 * (clauses.size() + 1));
    const auto meets = [&](const Condition& condition) { return condition.holds(data.point(i)); };
    const bool is_covered =
        std::ranges::any_of(clauses, [&](const Clause& clause) { return std::ranges::all_of(clause, meets); });
    if (is_covered != (data.labels[i] == 1)) last = std::max(last, data.point(i)[axis]);
  }
  if (last < shortest_opening) return false;
  Dataset opening{.variables = data.variables, .axes = data.axes};
  opening.axes[axis].last = last;
  for (std::size_t i = 0; i < data.size(); ++i) {
    if (data.point(i)[axis] <= last) opening.add(data.point(i), data.labels[i]);
  }
  std::optional<std::vector<Clause>> early = DecisionTree(opening, budget).run();
  if (!early) return false;
  add_opening(*early, opening, axis, budget);
  const LinearForm form = axis_form(data.dimension(), axis);
  for (Clause& clause : clauses) clause.push_back({.form = form, .low = last + 1});
  for (Clause& clause : *early) {
    clause.push_back({.form = form, .high = last});
    clauses.push_back(std::move(clause));
  }
  return true;
}

}  // namespace

ExprPtr guess_linear(const Dataset& data, Budget& budget) {
  std::optional<std::vector<Clause>> clauses = DecisionTree(data, budget).run();
  if (!clauses) return nullptr;
  ExprPtr plain = formula_of(*clauses, data, budget);
  const Axes open = data.open_axes();
  if (open.size() != 1 || !add_opening(*clauses, data, open[0], budget)) return plain;
  ExprPtr phased = formula_of(std::move(*clauses), data, budget);
  return !plain || (phased && size_of(*phased) < size_of(*plain)) ? phased : plain;
}

}  // namespace gameproof::discovery
