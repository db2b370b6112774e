// Tries each period in turn. Its classes of remainders become clauses by sequential covering, with FOIL's gain.
#include "discovery/periodic.hpp"

#include <algorithm>
#include <cmath>

#include "evaluator/arithmetic/words.hpp"

namespace gameproof::discovery {
namespace {

/// The points that differ from the commoner of the first two labels seen. A false period shows on these first.
Indices rare_points(const Dataset& data, const Indices& points) {
  const Label first = data.labels[points[0]];
  Indices same;
  Indices different;
  for (const std::uint32_t i : points) (data.labels[i] == first ? same : different).push_back(i);
  return same.size() < different.size() ? same : different;
}

/// Labels by one coordinate: rules out most periods in a few steps each, where a table of classes would take many.
class Line {
 public:
  Line(const Dataset& data, const Indices& points, std::size_t axis, const Indices& rare)
      : labels_(static_cast<std::size_t>(data.axes[axis].last) + 1, no_position) {
    for (const std::uint32_t i : points) labels_[static_cast<std::size_t>(data.point(i)[axis])] = data.labels[i];
    for (const std::uint32_t i : rare) rare_.push_back(static_cast<std::size_t>(data.point(i)[axis]));
  }

  bool may_repeat(std::size_t period, Budget& budget) const {
    for (const std::size_t place : rare_) {
      budget.spend(4);
      const auto differs = [&](std::size_t other) {
        return other < labels_.size() && labels_[other] != no_position && labels_[other] != labels_[place];
      };
      if (differs(place + period) || (place >= period && differs(place - period))) return false;
    }
    return true;
  }

 private:
  std::vector<Label> labels_;
  std::vector<std::size_t> rare_;
};

std::optional<Period> try_period(const Dataset& data, const Indices& points, const Indices& rare,
                                 const std::vector<std::size_t>& axes, std::int64_t modulus, Budget& budget) {
  Period period{modulus, std::vector<Label>(class_count(modulus, axes.size()), no_position)};
  budget.spend(period.labels.size());
  std::size_t seen = 0;
  for (const Indices* part : {&rare, &points}) {
    for (const std::uint32_t i : *part) {
      budget.spend(4 * axes.size());
      Label& label = period.labels[class_of(data.point(i), axes, modulus)];
      if (label == no_position) {
        label = data.labels[i];
        ++seen;
      }
      if (label != data.labels[i]) return std::nullopt;
    }
    if (2 * part->size() < 5 * seen) return std::nullopt;
  }
  return period;
}

/// Covers the classes labelled 1 greedily: each clause starts from one of them and gains the remainder that best
/// separates it from the classes labelled 0, until none of those is left.
class ClassCover {
 public:
  ClassCover(const Period& period, std::size_t dimension, const std::vector<std::size_t>& axes, Budget& budget)
      : budget_(budget) {
    const auto modulus = static_cast<std::size_t>(period.modulus);
    for (std::size_t number = 0; number < period.labels.size(); ++number) {
      if (period.labels[number] == no_position) continue;
      std::vector<std::int32_t> point(dimension, 0);
      for (std::size_t i = axes.size(), rest = number; i-- > 0; rest /= modulus) {
        point[axes[i]] = static_cast<std::int32_t>(rest % modulus);
      }
      (period.labels[number] == 1 ? inside_ : outside_).push_back(std::move(point));
    }
    std::vector<LinearForm> forms = unit_forms(dimension, axes);
    for (std::int32_t factor = 2; axes.size() == 2 && factor <= std::min<std::int64_t>(period.modulus - 2, 8);
         ++factor) {
      for (const bool scales_first : {false, true}) {
        forms.emplace_back(dimension, 0);
        forms.back()[axes[0]] = scales_first ? factor : 1;
        forms.back()[axes[1]] = scales_first ? 1 : factor;
      }
    }
    for (const LinearForm& form : forms) {
      for (std::int64_t divisor = 2; divisor <= period.modulus; ++divisor) {
        if (period.modulus % divisor == 0) terms_.push_back({.form = form, .modulus = divisor});
      }
    }
  }

  std::vector<Clause> run() {
    std::vector<Clause> clauses;
    while (!inside_.empty()) {
      Classes kept = inside_;
      Classes wrong = outside_;
      Clause& clause = clauses.emplace_back();
      while (!wrong.empty()) {
        clause.push_back(best_condition(kept, wrong));
        const auto fails = [&](const std::vector<std::int32_t>& point) { return !clause.back().holds(point); };
        std::erase_if(kept, fails);
        std::erase_if(wrong, fails);
      }
      std::erase_if(inside_,
                    [&](const std::vector<std::int32_t>& point) { return std::ranges::binary_search(kept, point); });
    }
    return clauses;
  }

 private:
  using Classes = std::vector<std::vector<std::int32_t>>;

  Condition best_condition(const Classes& kept, const Classes& wrong) {
    Condition best;
    double best_gain = -1e300;
    const double share_before = static_cast<double>(kept.size()) / static_cast<double>(kept.size() + wrong.size());
    for (Condition condition : terms_) {
      budget_.spend(12 * (kept.size() + wrong.size()) + 100);
      condition.values = {evaluator::residue(value_of(condition.form, kept[0]), condition.modulus)};
      const auto holds = [&](const std::vector<std::int32_t>& point) { return condition.holds(point); };
      const auto right = static_cast<double>(std::ranges::count_if(kept, holds));
      const auto mistakes = std::ranges::count_if(wrong, holds);
      if (mistakes == std::ssize(wrong)) continue;
      const double gain = right * std::log2(right / (right + static_cast<double>(mistakes)) / share_before);
      if (gain > best_gain + 1e-9) {
        best_gain = gain;
        best = std::move(condition);
      }
    }
    return best;
  }

  Budget& budget_;
  Classes inside_;
  Classes outside_;
  std::vector<Condition> terms_;
};

}  // namespace

std::size_t class_count(std::int64_t modulus, std::size_t axes) {
  std::size_t count = 1;
  for (std::size_t i = 0; i < axes && count <= std::size_t{1} << 32; ++i) count *= static_cast<std::size_t>(modulus);
  return count;
}

std::optional<Period> find_period(const Dataset& data, const Indices& points, const std::vector<std::size_t>& axes,
                                  Budget& budget) {
  if (points.empty()) return Period{.labels = {0}};
  budget.spend(6 * points.size());
  const Indices rare = rare_points(data, points);
  if (rare.empty()) return Period{.labels = {data.labels[points[0]]}};
  if (axes.empty()) return std::nullopt;

  std::optional<Line> line;
  if (axes.size() == 1) line.emplace(data, points, axes[0], rare);
  const std::int64_t longest = (data.axes[axes[0]].last + 1) / (line ? 4 : 2);
  for (std::int64_t modulus = 2; modulus <= longest && class_count(modulus, axes.size()) <= 8 * points.size();
       ++modulus) {
    if (line && !line->may_repeat(static_cast<std::size_t>(modulus), budget)) continue;
    if (auto period = try_period(data, points, rare, axes, modulus, budget)) return period;
  }
  return std::nullopt;
}

std::vector<Clause> clauses_of(const Period& period, std::size_t dimension, const std::vector<std::size_t>& axes,
                               Budget& budget) {
  if (period.modulus == 1) return period.labels[0] == 1 ? std::vector<Clause>{Clause{}} : std::vector<Clause>{};
  if (axes.size() > 1) return ClassCover(period, dimension, axes, budget).run();
  Condition condition{.form = axis_form(dimension, axes[0]), .modulus = period.modulus};
  for (std::int64_t value = 0; value < period.modulus; ++value) {
    if (period.labels[static_cast<std::size_t>(value)] == 1) condition.values.push_back(value);
  }
  return {{condition}};
}

}  // namespace gameproof::discovery
