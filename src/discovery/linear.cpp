// Cuts the cloud into pieces that are periodic. A piece that is thin in some direction, such as a bounded coordinate or
// a band along a diagonal, is taken slice by slice. Any other is cut along the line that leaves the least uncertainty
// about a label once the remainders of its point are known. Each periodic piece gives rules, which rules.cpp shortens.
#include "discovery/linear.hpp"

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <map>
#include <numeric>

#include "discovery/periodic.hpp"

namespace gameproof::discovery {
namespace {

constexpr std::size_t most_cuts_in_a_row = 12;
constexpr std::size_t most_rules = 600;
constexpr std::int32_t steepest_slope = 5;
constexpr std::int32_t shortest_opening = 12;
constexpr std::int64_t longest_period_across_a_band = 4;
constexpr double bits_per_class = 4;

using Axes = std::vector<std::size_t>;

/// The lines p x = q y other than the diagonal.
std::vector<Form> steep_forms(std::size_t dimension, const Axes& axes) {
  const std::int32_t steepest = axes.size() == 2 ? steepest_slope : 2;
  std::vector<Form> forms;
  for (std::size_t second = 1; second < axes.size() && axes.size() <= 3; ++second) {
    for (std::size_t first = 0; first < second; ++first) {
      for (std::int32_t larger = 2; larger <= steepest; ++larger) {
        for (std::int32_t smaller = 1; smaller < larger; ++smaller) {
          if (std::gcd(larger, smaller) != 1) continue;
          for (const bool first_is_larger : {false, true}) {
            Form& form = forms.emplace_back(dimension, 0);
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
std::vector<Form> level_forms(std::size_t dimension, const Axes& axes) {
  std::vector<Form> forms = unit_forms(dimension, axes);
  std::erase_if(forms,
                [](const Form& form) { return std::ranges::count(form, -1) == 0 && std::ranges::count(form, 1) > 1; });
  return forms;
}

struct Cut {
  Form form;
  std::int64_t low = 0;  // One side has form >= low.
  std::int64_t modulus = 1;
  double bits = 1e300;
};

/// Scores cuts of a region by the entropy of the labels within each side's classes of remainders.
class CutFinder {
 public:
  CutFinder(const Cloud& cloud, const Region& points, const Axes& axes, const std::vector<double>& n_log_n,
            Budget& budget)
      : cloud_(cloud), points_(points), axes_(axes), n_log_n_(n_log_n), budget_(budget) {}

  std::optional<Cut> run() {
    for (const std::int64_t modulus : {1, 2, 3, 4, 5, 6, 7, 8, 10, 12}) {
      if (modulus > 1 && class_count(modulus, axes_.size()) * 6 > points_.size()) break;
      try_forms(level_forms(cloud_.dimension(), axes_), modulus, 0);
    }
    try_forms(steep_forms(cloud_.dimension(), axes_), best_.modulus, 8);
    if (best_.form.empty()) return std::nullopt;
    return best_;
  }

 private:
  using Counts = std::vector<std::uint32_t>;  // Two for each class: its points labelled 0, and 1.

  double entropy(std::uint32_t zeros, std::uint32_t ones) const {
    return n_log_n_[zeros + ones] - n_log_n_[zeros] - n_log_n_[ones];
  }

  void try_forms(const std::vector<Form>& forms, std::int64_t modulus, double penalty) {
    const std::size_t classes = class_count(modulus, axes_.size());
    Counts total(2 * classes, 0);
    slots_.clear();
    for (const std::uint32_t i : points_) {
      slots_.push_back(2 * class_of(cloud_.point(i), axes_, modulus) + static_cast<std::size_t>(cloud_.labels[i]));
      ++total[slots_.back()];
    }
    for (const Form& form : forms)
      try_form(form, modulus, total, penalty + bits_per_class * static_cast<double>(classes));
  }

  void try_form(const Form& form, std::int64_t modulus, const Counts& total, double penalty) {
    std::int64_t norm = 0;
    for (const std::int32_t coefficient : form) norm = std::max<std::int64_t>(norm, std::abs(coefficient));
    const std::int64_t reach = norm * (cloud_.axes[axes_[0]].last / 3) + 1;
    const std::size_t width = total.size();
    const auto levels = static_cast<std::size_t>(2 * reach + 1);
    budget_.spend(6 * points_.size() + 3 * levels * width);

    Counts by_level(levels * width, 0);
    for (std::size_t k = 0; k < points_.size(); ++k) {
      const std::int64_t level = std::clamp(value_of(form, cloud_.point(points_[k])), -reach, reach) + reach;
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
      // Boundaries pass near the origin; a cut far from it is more likely an artefact of the box.
      double bits = penalty + 0.25 * static_cast<double>(std::abs(low));
      for (std::size_t slot = 0; slot < width; slot += 2) {
        bits += entropy(below[slot], below[slot + 1]) +
                entropy(total[slot] - below[slot], total[slot + 1] - below[slot + 1]);
      }
      if (bits < best_.bits - 1e-6) best_ = {form, low, modulus, bits};
    }
  }

  const Cloud& cloud_;
  const Region& points_;
  const Axes& axes_;
  const std::vector<double>& n_log_n_;
  Budget& budget_;
  std::vector<std::size_t> slots_;  // Of each point, in Counts.
  Cut best_;
};

class Partition {
 public:
  Partition(const Cloud& cloud, Budget& budget) : cloud_(cloud), budget_(budget) {}

  std::optional<std::vector<Rule>> run() {
    Region far;
    for (std::uint32_t i = 0; i < cloud_.size(); ++i) {
      if (cloud_.is_far(i)) far.push_back(i);
    }
    if (far.empty() && 2 * std::ranges::count(cloud_.labels, 1) > std::ssize(cloud_.labels)) rules_.emplace_back();
    Axes axes(cloud_.dimension());
    std::iota(axes.begin(), axes.end(), 0);
    if (!fit(far, axes, 0)) return std::nullopt;
    return std::move(rules_);
  }

 private:
  /// Adds rules for `points`, which meet the conditions in path_ and are determined by their coordinates on `axes`.
  bool fit(const Region& points, const Axes& axes, std::size_t cuts) {
    const auto closed = std::ranges::find_if(axes, [&](std::size_t axis) { return !cloud_.axes[axis].is_open; });
    if (closed != axes.end()) return fit_slices(points, axes, axis_form(cloud_.dimension(), *closed), cuts);
    const std::optional<Period> period = find_period(cloud_, points, axes, budget_);
    const bool is_simple = period && period->modulus <= longest_period_across_a_band;
    if (const auto form = is_simple || axes.size() < 2 ? std::nullopt : thin_direction(points, axes)) {
      const std::size_t earlier = rules_.size();
      if (fit_slices(points, axes, *form, cuts)) return true;
      rules_.resize(earlier);
      return period && add_rules(*period, axes);
    }
    if (period) return add_rules(*period, axes);
    return axes.size() > 1 && cuts < most_cuts_in_a_row && fit_sides(points, axes, cuts + 1);
  }

  bool add_rules(const Period& period, const Axes& axes) {
    for (Rule& rule : rules_of(period, cloud_.dimension(), axes, budget_)) {
      rule.insert(rule.end(), path_.begin(), path_.end());
      rules_.push_back(std::move(rule));
    }
    return rules_.size() <= most_rules;
  }

  bool fit_within(const Condition& condition, const Region& points, const Axes& axes, std::size_t cuts) {
    path_.push_back(condition);
    const bool fits = fit(points, axes, cuts);
    path_.pop_back();
    return fits;
  }

  bool fit_slices(const Region& points, Axes axes, const Form& form, std::size_t cuts) {
    budget_.spend(20 * points.size());
    std::map<std::int64_t, Region> slices;
    for (const std::uint32_t i : points) slices[value_of(form, cloud_.point(i))].push_back(i);
    std::size_t determined = axes.size() - 1;
    while (form[axes[determined]] == 0) --determined;
    axes.erase(axes.begin() + static_cast<std::ptrdiff_t>(determined));
    return std::ranges::all_of(slices, [&](const auto& slice) {
      return fit_within({.form = form, .values = {slice.first}}, slice.second, axes, cuts);
    });
  }

  bool fit_sides(const Region& points, const Axes& axes, std::size_t cuts) {
    while (n_log_n_.size() <= points.size()) {
      const auto n = static_cast<double>(n_log_n_.size());
      n_log_n_.push_back(n * std::log2(n));
      budget_.spend(15);
    }
    const std::optional<Cut> cut = CutFinder(cloud_, points, axes, n_log_n_, budget_).run();
    if (!cut) return false;
    Region below;
    Region above;
    for (const std::uint32_t i : points) (value_of(cut->form, cloud_.point(i)) < cut->low ? below : above).push_back(i);
    return fit_within({.form = cut->form, .high = cut->low - 1}, below, axes, cuts) &&
           fit_within({.form = cut->form, .low = cut->low}, above, axes, cuts);
  }

  /// A form whose range is no wider in the outer ring than in the middle one; the narrowest, if there are several.
  std::optional<Form> thin_direction(const Region& points, const Axes& axes) {
    std::vector<Form> forms = level_forms(cloud_.dimension(), axes);
    for (Form& form : steep_forms(cloud_.dimension(), axes)) forms.push_back(std::move(form));
    std::optional<Form> best;
    std::int64_t narrowest = Condition::no_high;
    for (const Form& form : forms) {
      budget_.spend(5 * points.size());
      Condition middle{.low = Condition::no_high, .high = Condition::no_low};
      Condition outer = middle;
      for (const std::uint32_t i : points) {
        Condition& range = cloud_.rings[i] == Ring::Outer ? outer : middle;
        const std::int64_t value = value_of(form, cloud_.point(i));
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

  const Cloud& cloud_;
  Budget& budget_;
  Rule path_;
  std::vector<Rule> rules_;
  std::vector<double> n_log_n_{0};
};

/// Where a pattern sets in late along the one open axis, adds rules for what comes before it, which may have a pattern
/// of its own. False if it has none.
bool add_opening(std::vector<Rule>& rules, const Cloud& cloud, std::size_t axis, Budget& budget) {
  std::int32_t last = -1;
  for (std::size_t i = 0; i < cloud.size(); ++i) {
    if (cloud.is_far(i)) continue;
    budget.spend(30 * (rules.size() + 1));
    const auto meets = [&](const Condition& condition) { return condition.holds(cloud.point(i)); };
    const bool is_covered =
        std::ranges::any_of(rules, [&](const Rule& rule) { return std::ranges::all_of(rule, meets); });
    if (is_covered != (cloud.labels[i] == 1)) last = std::max(last, cloud.point(i)[axis]);
  }
  if (last < shortest_opening) return false;
  Cloud opening{.variables = cloud.variables, .axes = cloud.axes};
  opening.axes[axis].last = last;
  for (std::size_t i = 0; i < cloud.size(); ++i) {
    if (cloud.point(i)[axis] <= last) opening.add(cloud.point(i), cloud.labels[i]);
  }
  std::optional<std::vector<Rule>> early = Partition(opening, budget).run();
  if (!early) return false;
  add_opening(*early, opening, axis, budget);
  const Form form = axis_form(cloud.dimension(), axis);
  for (Rule& rule : rules) rule.push_back({.form = form, .low = last + 1});
  for (Rule& rule : *early) {
    rule.push_back({.form = form, .high = last});
    rules.push_back(std::move(rule));
  }
  return true;
}

}  // namespace

ExprPtr guess_linear(const Cloud& cloud, Budget& budget) {
  std::optional<std::vector<Rule>> rules = Partition(cloud, budget).run();
  if (!rules) return nullptr;
  ExprPtr plain = formula_of(*rules, cloud, budget);
  const Axes open = cloud.open_axes();
  if (open.size() != 1 || !add_opening(*rules, cloud, open[0], budget)) return plain;
  ExprPtr phased = formula_of(std::move(*rules), cloud, budget);
  return !plain || (phased && size_of(*phased) < size_of(*plain)) ? phased : plain;
}

}  // namespace gameproof::discovery
