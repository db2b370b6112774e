// Enumerates the terms in which each of two or three coordinates stands once, and keeps those for which positions with
// the same value have the same label. Nearly every term fails within a few points.
#include "discovery/deciding_terms.hpp"

#include <algorithm>
#include <bit>
#include <functional>
#include <map>
#include <optional>
#include <set>
#include <utility>

#include "core/text.hpp"
#include "core/trace.hpp"
#include "core/vectors.hpp"
#include "discovery/syntax.hpp"
#include "discovery/word_evaluation.hpp"

namespace gameproof::discovery {
namespace {

/// A bit for each axis.
using Axes = std::uint32_t;

constexpr std::size_t most_axes = 5;
constexpr int most_axes_in_term = 3;
constexpr std::size_t most_terms = 2;
/// A term that tells nearly all positions apart decides by chance.
constexpr std::size_t fewest_points_per_class = 5;
constexpr Work point_work = 60;

bool has(Axes axes, std::size_t axis) { return (axes >> axis & 1U) != 0; }

Exprs terms_over(Axes axes, const Exprs& variables) {
  if (std::has_single_bit(axes)) return {variables[std::countr_zero(axes)]};
  Exprs terms;
  for (Axes part = (axes - 1) & axes; part != 0; part = (part - 1) & axes) {
    const bool is_first_order = part < (axes ^ part);
    const Exprs others = terms_over(axes ^ part, variables);
    for (const ExprPtr& left : terms_over(part, variables)) {
      for (const ExprPtr& right : others) {
        terms.push_back(minus(left, right));
        if (is_first_order) terms.push_back(make(Op::Add, {left, right}));
        for (const int shift : {0, -1, 1}) {
          for (const int other_shift : {0, -1, 1}) {
            const Exprs operands = {plus(left, shift), plus(right, other_shift)};
            terms.push_back(make(Op::FloorDivide, operands));
            if (is_first_order) terms.push_back(make(Op::Multiply, operands));
          }
        }
      }
    }
  }
  return terms;
}

/// A quotient counts twice, so that `floor(x / (a * b))` goes before the same as two quotients.
std::size_t cost_of(const Expr& term) {
  std::size_t cost = size_of(term);
  for_each_node(term, [&](const Expr& node) { cost += node.op == Op::FloorDivide ? 1 : 0; });
  return cost;
}

class TermSearch {
 public:
  TermSearch(const Sample& sample, const Dataset& data, Axes axes, Budget& budget)
      : sample_(sample), data_(data), budget_(budget) {
    for (const std::size_t axis : data.all_axes()) (has(axes, axis) ? merged_ : kept_).push_back(axis);
  }

  /// The term, with 0 for any negative values. Null unless that decides the labels.
  ExprPtr deciding(const ExprPtr& term) {
    std::map<std::pair<std::size_t, std::int64_t>, Label> labels;
    const Work each = work_of(*term) + point_work;
    bool is_ever_negative = false;
    for (std::size_t visit = 0; visit < data_.size(); ++visit) {
      budget_.spend(each);
      const std::size_t i = visit * scatter % data_.size();
      const Point point = data_.point(i);
      const Label label = data_.labels[i];
      const std::int64_t value = value_of(*term, point);
      if (value == undefined) return nullptr;
      is_ever_negative = is_ever_negative || value < 0;
      std::size_t rest = 0;
      for (const std::size_t axis : kept_) rest += strides_[axis] * static_cast<std::size_t>(point[axis]);
      if (labels.try_emplace({rest, std::max<std::int64_t>(value, 0)}, label).first->second != label) return nullptr;
    }
    if (labels.size() * fewest_points_per_class > data_.size()) return nullptr;
    return is_ever_negative ? make(Op::Max, {term, make_number(0)}) : term;
  }

  /// With the line of positions along which the term takes the most values, each in turn.
  std::optional<DecidingTerm> with_section(const ExprPtr& term, const std::string& name) {
    std::optional<DecidingTerm> best;
    std::size_t most_values = 2;
    for (const auto& [line, values] : lines_of(*term)) {
      if (values.size() <= most_values) continue;
      most_values = values.size();
      const auto& [carrier, origin] = line;
      Exprs section = mapped(origin, [](std::int64_t value) { return make_number(value); });
      section[carrier] = plus(make_variable(kept_.size(), name), origin[carrier]);
      for (std::size_t i = 0; i < kept_.size(); ++i)
        section[kept_[i]] = make_variable(i, data_.variables[kept_[i]]->name);
      best = {term, kept_, std::move(section)};
    }
    return best;
  }

 private:
  /// A prime beyond any table's size, so that its multiples visit each point once and far apart.
  static constexpr std::size_t scatter = 2'654'435'761;

  /// The axis that a line runs along, and the point where the term would be 0 on it.
  using Line = std::pair<std::size_t, std::vector<std::int64_t>>;

  /// The values that the term takes on each line along which it rises by 1.
  std::map<Line, std::set<std::int64_t>> lines_of(const Expr& term) {
    constexpr std::int32_t farthest_line = 2;
    std::map<Line, std::set<std::int64_t>> lines;
    for (std::size_t i = 0; i < data_.size(); ++i) {
      budget_.spend(point_work);
      const Point point = data_.point(i);
      for (const std::size_t carrier : merged_) {
        const auto is_far = [&](std::size_t axis) { return axis != carrier && point[axis] > farthest_line; };
        if (std::ranges::any_of(merged_, is_far)) continue;
        const std::int64_t value = value_of(term, point);
        std::vector<std::int64_t> origin(point.size(), 0);
        for (const std::size_t axis : merged_) origin[axis] = point[axis];
        origin[carrier] -= value;
        lines[{carrier, std::move(origin)}].insert(value);
      }
    }
    return lines;
  }

  const Sample& sample_;
  const Dataset& data_;
  Budget& budget_;
  std::vector<std::size_t> strides_ = sample_.strides();
  std::vector<std::size_t> merged_;
  std::vector<std::size_t> kept_;
};

/// The sets of unbounded axes that a term may speak of, the largest first: they leave the smallest game.
std::vector<Axes> sets_of_axes(const Dataset& data) {
  Axes open = 0;
  for (const std::size_t axis : data.open_axes()) open |= 1U << axis;
  std::vector<Axes> sets;
  for (int size = most_axes_in_term; size >= 2; --size) {
    for (Axes axes = open; axes != 0; axes = (axes - 1) & open) {
      if (std::popcount(axes) == size) sets.push_back(axes);
    }
  }
  return sets;
}

}  // namespace

std::vector<DecidingTerm> deciding_terms(const Sample& sample, const std::string& name, Budget& budget) {
  if (sample.axes.size() < 2 || sample.axes.size() > most_axes) return {};
  TraceStep step(budget, "a term that decides");
  const Dataset data = dataset_of(sample, sample.axes, budget);
  if (std::ranges::adjacent_find(data.labels, std::not_equal_to()) == data.labels.end()) return {};
  std::vector<DecidingTerm> found;
  for (const Axes axes : sets_of_axes(data)) {
    TermSearch search(sample, data, axes, budget);
    Exprs terms = terms_over(axes, data.variables);
    budget.spend(1000 * terms.size());
    std::ranges::stable_sort(terms, {}, [](const ExprPtr& term) { return cost_of(*term); });
    for (const ExprPtr& term : terms) {
      if (found.size() == most_terms) break;
      const ExprPtr deciding = search.deciding(term);
      if (!deciding) continue;
      if (std::optional<DecidingTerm> whole = search.with_section(deciding, name)) found.push_back(std::move(*whole));
    }
    if (!found.empty()) break;
  }
  step.set_result(counted(found.size(), "term"));
  return found;
}

}  // namespace gameproof::discovery
