// Shortens a formula in disjunctive normal form, by the expand and irredundant steps of two-level logic minimisation.
// It merges clauses that differ in one condition, drops conditions and clauses that the dataset does not need, and
// trades lists of exceptions for thresholds where that is shorter.
#include "discovery/clauses.hpp"

#include <algorithm>
#include <boost/dynamic_bitset.hpp>
#include <map>
#include <optional>

#include "evaluator/arithmetic/words.hpp"

namespace gameproof::discovery {
namespace {

constexpr std::size_t most_exceptions = 1500;

/// A bit for each point of the dataset.
using PointSet = boost::dynamic_bitset<>;

Indices indices_of(const PointSet& set) {
  Indices found;
  for (auto i = set.find_first(); i != PointSet::npos; i = set.find_next(i))
    found.push_back(static_cast<std::uint32_t>(i));
  return found;
}

/// Sorts the conditions, and joins the bounds on each term.
void normalise(Clause& clause) {
  std::ranges::sort(clause);
  Clause joined;
  for (Condition& condition : clause) {
    const bool joins = !joined.empty() && joined.back().form == condition.form && joined.back().values.empty() &&
                       condition.modulus == 0;
    if (!joins) {
      joined.push_back(std::move(condition));
    } else if (condition.values.empty()) {
      joined.back().low = std::max(joined.back().low, condition.low);
      joined.back().high = std::min(joined.back().high, condition.high);
    } else {
      joined.back() = std::move(condition);  // A slice lies within the bounds that led to it.
    }
  }
  for (Condition& condition : joined) {
    if (condition.low == condition.high) condition = {.form = condition.form, .values = {condition.low}};
  }
  clause = std::move(joined);
}

/// One pass that joins the clauses which differ only in the values of their condition at `place`.
void merge_at(std::vector<Clause>& clauses, std::size_t place) {
  std::map<Clause, std::size_t> first_with_shape;
  std::vector<Clause> merged;
  for (Clause& clause : clauses) {
    if (place < clause.size() && !clause[place].values.empty()) {
      Clause shape = clause;
      shape[place].values.clear();
      const auto [found, is_new] = first_with_shape.try_emplace(std::move(shape), merged.size());
      if (!is_new) {
        std::vector<std::int64_t>& values = merged[found->second][place].values;
        values.insert(values.end(), clause[place].values.begin(), clause[place].values.end());
        std::ranges::sort(values);
        values.erase(std::unique(values.begin(), values.end()), values.end());
        continue;
      }
    }
    merged.push_back(std::move(clause));
  }
  clauses = std::move(merged);
}

ExprPtr phrase(const Condition& condition, const Exprs& variables) {
  const LinearForm& form = condition.form;
  const ExprPtr term = term_of(form, variables);
  if (condition.modulus != 0) return residue_among(term, condition.modulus, condition.values);
  if (condition.values.size() == 1) return comparison(Op::Equal, form, condition.values[0], variables);
  if (!condition.values.empty()) return among(term, condition.values);
  if (condition.low == Condition::no_low) return comparison(Op::LessEqual, form, condition.high, variables);
  if (condition.high == Condition::no_high) return comparison(Op::GreaterEqual, form, condition.low, variables);
  return make(Op::InRange, {term, make_number(condition.low), make_number(condition.high)});
}

/// Plain conditions before remainders, and earlier variables first.
ExprPtr phrase(Clause clause, const Exprs& variables) {
  std::ranges::stable_sort(clause, [](const Condition& a, const Condition& b) {
    if ((a.modulus == 0) != (b.modulus == 0)) return a.modulus == 0;
    const auto is_absent = [](std::int32_t coefficient) { return coefficient == 0; };
    return std::ranges::lexicographical_compare(a.form, b.form, {}, is_absent, is_absent);
  });
  Exprs parts;
  for (const Condition& condition : clause) parts.push_back(phrase(condition, variables));
  return all_of(parts);
}

class Simplifier {
 public:
  Simplifier(std::vector<Clause> clauses, const Dataset& data, Budget& budget)
      : clauses_(std::move(clauses)), data_(data), budget_(budget), all_(data.size()), members_(all_), far_(all_) {
    all_.set();
    for (std::size_t i = 0; i < data.size(); ++i) {
      members_[i] = data.labels[i] == 1;
      far_[i] = data.is_far(i);
    }
  }

  ExprPtr run() {
    merge();
    for (Clause& clause : clauses_) add_threshold(clause);
    const PointSet forbidden = all_ - members_ - covered();
    for (Clause& clause : clauses_) {
      widen(clause, forbidden);
      relax(clause, forbidden);
      if (pin(clause)) widen(clause, forbidden);
    }
    drop_needless_clauses();
    merge();
    for (Clause& clause : clauses_) open_runs(clause, forbidden);
    return formula();
  }

 private:
  const PointSet& points(const Condition& condition) {
    const auto [found, is_new] = known_.try_emplace(condition, data_.size());
    if (is_new) {
      budget_.spend(10 * data_.size());
      for (std::size_t i = 0; i < data_.size(); ++i) {
        if (condition.holds(data_.point(i))) found->second.set(i);
      }
    }
    return found->second;
  }

  PointSet points(const Clause& clause) {
    budget_.spend((clause.size() + 1) * (100 + data_.size() / 32));
    PointSet result = all_;
    for (const Condition& condition : clause) result &= points(condition);
    return result;
  }

  PointSet covered() {
    PointSet result(data_.size());
    for (const Clause& clause : clauses_) result |= points(clause);
    return result;
  }

  void merge() {
    std::size_t longest = 0;
    for (Clause& clause : clauses_) {
      normalise(clause);
      longest = std::max(longest, clause.size());
    }
    for (std::size_t before = 0; before != clauses_.size();) {
      before = clauses_.size();
      budget_.spend(1000 * longest * before);
      for (std::size_t place = 0; place < longest; ++place) merge_at(clauses_, place);
    }
  }

  /// Starts the clause after its last mistake, if fewer points then need listing.
  void add_threshold(Clause& clause) {
    const PointSet matched = points(clause);
    const Indices mistakes = indices_of(matched - members_);
    if (mistakes.empty()) return;
    std::optional<Condition> best;
    std::size_t fewest = mistakes.size() + 1;
    for (const LinearForm& form : unit_forms(data_.dimension(), data_.open_axes())) {
      if (std::ranges::count(form, -1) != 0) continue;
      Condition threshold{.form = form};
      for (const std::uint32_t i : mistakes)
        threshold.low = std::max(threshold.low, value_of(form, data_.point(i)) + 1);
      std::int64_t first_member = Condition::no_high;
      for (const std::uint32_t i : indices_of(matched & points(threshold))) {
        first_member = std::min(first_member, value_of(form, data_.point(i)));
      }
      if (first_member == Condition::no_high) continue;
      threshold.low = first_member;
      const PointSet lost = (matched & members_) - points(threshold);
      if (lost.intersects(far_) || lost.count() >= fewest) continue;
      fewest = lost.count();
      best = std::move(threshold);
    }
    if (!best) return;
    clause.push_back(*best);
    normalise(clause);
  }

  bool adopt_if_clear(Clause& clause, Clause wider, const PointSet& forbidden) {
    if (points(wider).intersects(forbidden)) return false;
    clause = std::move(wider);
    return true;
  }

  /// Drops conditions, the most intricate first.
  void widen(Clause& clause, const PointSet& forbidden) {
    Clause order = clause;
    std::ranges::stable_sort(order, std::ranges::greater{}, [&](const Condition& condition) {
      return size_of(*term_of(condition.form, data_.variables));
    });
    for (const Condition& condition : order) {
      Clause wider = clause;
      std::erase(wider, condition);
      adopt_if_clear(clause, std::move(wider), forbidden);
    }
  }

  /// Moves each bound outwards for as long as that takes in more points, so that other clauses may become needless.
  void relax(Clause& clause, const PointSet& forbidden) {
    for (std::size_t place = 0; place < clause.size(); ++place) {
      for (const bool lowers : {true, false}) {
        while (lowers ? clause[place].low != Condition::no_low : clause[place].high != Condition::no_high) {
          Clause wider = clause;
          (lowers ? wider[place].low : wider[place].high) += lowers ? -1 : 1;
          if (points(wider).is_subset_of(points(clause)) || !adopt_if_clear(clause, std::move(wider), forbidden)) break;
        }
      }
    }
  }

  /// Turns bounds that leave one value into an equation: `a <= 1 and even(a)` gains `a == 0`. False if there are none.
  bool pin(Clause& clause) {
    const Indices matched = indices_of(points(clause));
    bool has_pinned = false;
    for (Condition& condition : clause) {
      if (!condition.values.empty() || matched.empty()) continue;
      const Condition equation{.form = condition.form, .values = {value_of(condition.form, data_.point(matched[0]))}};
      if (!std::ranges::all_of(matched, [&](std::uint32_t i) { return equation.holds(data_.point(i)); })) continue;
      condition = equation;
      has_pinned = true;
    }
    return has_pinned;
  }

  /// Turns `b in {0, 1, 2}` and `b in 0..2` into `b <= 2` where the data allow it.
  void open_runs(Clause& clause, const PointSet& forbidden) {
    for (std::size_t place = 0; place < clause.size(); ++place) {
      Condition run = clause[place];
      if (run.modulus != 0 || run.values.size() == 1) continue;
      if (!run.values.empty()) {
        if (run.values.back() - run.values.front() + 1 != std::ssize(run.values)) continue;
        run = {.form = run.form, .low = run.values.front(), .high = run.values.back()};
      }
      if (run.low == Condition::no_low || run.high == Condition::no_high) continue;
      Clause below = clause;
      Clause above = clause;
      below[place] = {.form = run.form, .high = run.high};
      above[place] = {.form = run.form, .low = run.low};
      if (!adopt_if_clear(clause, std::move(below), forbidden)) adopt_if_clear(clause, std::move(above), forbidden);
    }
  }

  /// Keeps the widest clauses, and each further one only if it adds a far point or saves listing a few inner ones.
  void drop_needless_clauses() {
    std::multimap<std::size_t, std::size_t, std::greater<>> by_width;
    for (std::size_t i = 0; i < clauses_.size(); ++i) by_width.emplace(points(clauses_[i]).count(), i);
    std::map<std::size_t, Clause> kept;  // In their old order.
    PointSet missing = members_;
    for (const auto& [width, i] : by_width) {
      const PointSet added = points(clauses_[i]) & missing;
      if (!added.intersects(far_) && added.count() <= 2 * clauses_[i].size()) continue;
      missing -= added;
      kept[i] = std::move(clauses_[i]);
    }
    clauses_.clear();
    for (auto& [i, clause] : kept) clauses_.push_back(std::move(clause));
  }

  ExprPtr formula() {
    const PointSet matched = covered();
    const Indices added = indices_of(members_ - matched);
    const Indices removed = indices_of(matched - members_);
    if (added.size() + removed.size() > most_exceptions) return nullptr;
    Exprs parts;
    for (const Clause& clause : clauses_) parts.push_back(phrase(clause, data_.variables));
    return any_of({point_among(data_, added), all_of({any_of(parts), negation(point_among(data_, removed))})});
  }

  std::vector<Clause> clauses_;
  const Dataset& data_;
  Budget& budget_;
  PointSet all_;
  PointSet members_;
  PointSet far_;
  std::map<Condition, PointSet> known_;
};

}  // namespace

bool Condition::holds(Point point) const {
  const std::int64_t value = modulus == 0 ? value_of(form, point) : evaluator::residue(value_of(form, point), modulus);
  return values.empty() ? low <= value && value <= high : std::ranges::binary_search(values, value);
}

ExprPtr formula_of(std::vector<Clause> clauses, const Dataset& data, Budget& budget) {
  return Simplifier(std::move(clauses), data, budget).run();
}

}  // namespace gameproof::discovery
