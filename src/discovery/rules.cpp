// Simplifies rules against the data: merges those that differ in one condition, drops conditions and rules that the
// cloud does not need, and trades lists of exceptions for thresholds where that is shorter.
#include "discovery/rules.hpp"

#include <algorithm>
#include <bit>
#include <map>
#include <optional>

namespace gameproof::discovery {
namespace {

constexpr std::size_t most_exceptions = 1500;

/// A bit for each point of the cloud.
class PointSet {
 public:
  explicit PointSet(std::size_t size) : words_((size + 63) / 64, 0) {}

  void insert(std::size_t i) { words_[i / 64] |= std::uint64_t{1} << (i % 64); }
  PointSet& operator|=(const PointSet& other) {
    for (std::size_t i = 0; i < words_.size(); ++i) words_[i] |= other.words_[i];
    return *this;
  }
  friend PointSet operator&(PointSet a, const PointSet& b) {
    for (std::size_t i = 0; i < a.words_.size(); ++i) a.words_[i] &= b.words_[i];
    return a;
  }
  friend PointSet operator-(PointSet a, const PointSet& b) {
    for (std::size_t i = 0; i < a.words_.size(); ++i) a.words_[i] &= ~b.words_[i];
    return a;
  }
  bool empty() const {
    return std::ranges::all_of(words_, [](std::uint64_t word) { return word == 0; });
  }
  Region members() const {
    Region result;
    for (std::size_t i = 0; i < words_.size(); ++i) {
      for (std::uint64_t word = words_[i]; word != 0; word &= word - 1) {
        result.push_back(static_cast<std::uint32_t>(i * 64) + static_cast<std::uint32_t>(std::countr_zero(word)));
      }
    }
    return result;
  }

 private:
  std::vector<std::uint64_t> words_;
};

/// Sorts the conditions, and joins the bounds on each term.
void normalise(Rule& rule) {
  std::ranges::sort(rule);
  Rule joined;
  for (Condition& condition : rule) {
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
  rule = std::move(joined);
}

/// One pass that joins the rules which differ only in the values of their condition at `place`.
void merge_at(std::vector<Rule>& rules, std::size_t place) {
  std::map<Rule, std::size_t> first_with_shape;
  std::vector<Rule> merged;
  for (Rule& rule : rules) {
    if (place < rule.size() && !rule[place].values.empty()) {
      Rule shape = rule;
      shape[place].values.clear();
      const auto [found, is_new] = first_with_shape.try_emplace(std::move(shape), merged.size());
      if (!is_new) {
        std::vector<std::int64_t>& values = merged[found->second][place].values;
        values.insert(values.end(), rule[place].values.begin(), rule[place].values.end());
        std::ranges::sort(values);
        values.erase(std::unique(values.begin(), values.end()), values.end());
        continue;
      }
    }
    merged.push_back(std::move(rule));
  }
  rules = std::move(merged);
}

ExprPtr phrase(const Condition& condition, const Exprs& variables) {
  const Form& form = condition.form;
  const ExprPtr term = term_of(form, variables);
  if (condition.modulus != 0) return residue_among(term, condition.modulus, condition.values);
  if (condition.values.size() == 1) return comparison(Op::Equal, form, condition.values[0], variables);
  if (!condition.values.empty()) return among(term, condition.values);
  if (condition.low == Condition::no_low) return comparison(Op::LessEqual, form, condition.high, variables);
  if (condition.high == Condition::no_high) return comparison(Op::GreaterEqual, form, condition.low, variables);
  return make(Op::InRange, {term, make_number(condition.low), make_number(condition.high)});
}

/// Plain conditions before remainders, and earlier variables first.
ExprPtr phrase(Rule rule, const Exprs& variables) {
  std::ranges::stable_sort(rule, [](const Condition& a, const Condition& b) {
    if ((a.modulus == 0) != (b.modulus == 0)) return a.modulus == 0;
    const auto is_absent = [](std::int32_t coefficient) { return coefficient == 0; };
    return std::ranges::lexicographical_compare(a.form, b.form, {}, is_absent, is_absent);
  });
  Exprs parts;
  for (const Condition& condition : rule) parts.push_back(phrase(condition, variables));
  return all_of(parts);
}

class Simplifier {
 public:
  Simplifier(std::vector<Rule> rules, const Cloud& cloud, Budget& budget)
      : rules_(std::move(rules)), cloud_(cloud), budget_(budget), all_(cloud.size()), members_(all_), far_(all_) {
    for (std::size_t i = 0; i < cloud.size(); ++i) {
      all_.insert(i);
      if (cloud.labels[i] == 1) members_.insert(i);
      if (cloud.is_far(i)) far_.insert(i);
    }
  }

  ExprPtr run() {
    merge();
    for (Rule& rule : rules_) add_threshold(rule);
    const PointSet forbidden = all_ - members_ - covered();
    for (Rule& rule : rules_) {
      widen(rule, forbidden);
      relax(rule, forbidden);
      if (pin(rule)) widen(rule, forbidden);
    }
    drop_needless_rules();
    merge();
    for (Rule& rule : rules_) open_runs(rule, forbidden);
    return formula();
  }

 private:
  const PointSet& points(const Condition& condition) {
    const auto [found, is_new] = known_.try_emplace(condition, cloud_.size());
    if (is_new) {
      budget_.spend(10 * cloud_.size());
      for (std::size_t i = 0; i < cloud_.size(); ++i) {
        if (condition.holds(cloud_.point(i))) found->second.insert(i);
      }
    }
    return found->second;
  }

  PointSet points(const Rule& rule) {
    budget_.spend((rule.size() + 1) * (100 + cloud_.size() / 32));
    PointSet result = all_;
    for (const Condition& condition : rule) result = std::move(result) & points(condition);
    return result;
  }

  PointSet covered() {
    PointSet result(cloud_.size());
    for (const Rule& rule : rules_) result |= points(rule);
    return result;
  }

  void merge() {
    std::size_t longest = 0;
    for (Rule& rule : rules_) {
      normalise(rule);
      longest = std::max(longest, rule.size());
    }
    for (std::size_t before = 0; before != rules_.size();) {
      before = rules_.size();
      budget_.spend(1000 * longest * before);
      for (std::size_t place = 0; place < longest; ++place) merge_at(rules_, place);
    }
  }

  /// Starts the rule after its last mistake, if fewer points then need listing.
  void add_threshold(Rule& rule) {
    const PointSet matched = points(rule);
    const Region mistakes = (matched - members_).members();
    if (mistakes.empty()) return;
    std::optional<Condition> best;
    std::size_t fewest = mistakes.size() + 1;
    for (const Form& form : unit_forms(cloud_.dimension(), cloud_.open_axes())) {
      if (std::ranges::count(form, -1) != 0) continue;
      Condition threshold{.form = form};
      for (const std::uint32_t i : mistakes)
        threshold.low = std::max(threshold.low, value_of(form, cloud_.point(i)) + 1);
      std::int64_t first_member = Condition::no_high;
      for (const std::uint32_t i : (matched & points(threshold)).members()) {
        first_member = std::min(first_member, value_of(form, cloud_.point(i)));
      }
      if (first_member == Condition::no_high) continue;
      threshold.low = first_member;
      const PointSet lost = (matched & members_) - points(threshold);
      if (!(lost & far_).empty() || lost.members().size() >= fewest) continue;
      fewest = lost.members().size();
      best = std::move(threshold);
    }
    if (!best) return;
    rule.push_back(*best);
    normalise(rule);
  }

  bool adopt_if_clear(Rule& rule, Rule wider, const PointSet& forbidden) {
    if (!(points(wider) & forbidden).empty()) return false;
    rule = std::move(wider);
    return true;
  }

  /// Drops conditions, the most intricate first.
  void widen(Rule& rule, const PointSet& forbidden) {
    Rule order = rule;
    std::ranges::stable_sort(order, std::ranges::greater{}, [&](const Condition& condition) {
      return size_of(*term_of(condition.form, cloud_.variables));
    });
    for (const Condition& condition : order) {
      Rule wider = rule;
      std::erase(wider, condition);
      adopt_if_clear(rule, std::move(wider), forbidden);
    }
  }

  /// Moves each bound outwards for as long as that takes in more points, so that other rules may become needless.
  void relax(Rule& rule, const PointSet& forbidden) {
    for (std::size_t place = 0; place < rule.size(); ++place) {
      for (const bool lowers : {true, false}) {
        while (lowers ? rule[place].low != Condition::no_low : rule[place].high != Condition::no_high) {
          Rule wider = rule;
          (lowers ? wider[place].low : wider[place].high) += lowers ? -1 : 1;
          if ((points(wider) - points(rule)).empty() || !adopt_if_clear(rule, std::move(wider), forbidden)) break;
        }
      }
    }
  }

  /// Turns bounds that leave one value into an equation: `a <= 1 and even(a)` gains `a == 0`. False if there are none.
  bool pin(Rule& rule) {
    const Region matched = points(rule).members();
    bool has_pinned = false;
    for (Condition& condition : rule) {
      if (!condition.values.empty() || matched.empty()) continue;
      const Condition equation{.form = condition.form, .values = {value_of(condition.form, cloud_.point(matched[0]))}};
      if (!std::ranges::all_of(matched, [&](std::uint32_t i) { return equation.holds(cloud_.point(i)); })) continue;
      condition = equation;
      has_pinned = true;
    }
    return has_pinned;
  }

  /// Turns `b in {0, 1, 2}` and `b in 0..2` into `b <= 2`where the data allow it.
  void open_runs(Rule& rule, const PointSet& forbidden) {
    for (std::size_t place = 0; place < rule.size(); ++place) {
      Condition run = rule[place];
      if (run.modulus != 0 || run.values.size() == 1) continue;
      if (!run.values.empty()) {
        if (run.values.back() - run.values.front() + 1 != std::ssize(run.values)) continue;
        run = {.form = run.form, .low = run.values.front(), .high = run.values.back()};
      }
      if (run.low == Condition::no_low || run.high == Condition::no_high) continue;
      Rule below = rule;
      Rule above = rule;
      below[place] = {.form = run.form, .high = run.high};
      above[place] = {.form = run.form, .low = run.low};
      if (!adopt_if_clear(rule, std::move(below), forbidden)) adopt_if_clear(rule, std::move(above), forbidden);
    }
  }

  /// Keeps the widest rules, and each further one only if it adds a far point or saves listing a few inner ones.
  void drop_needless_rules() {
    std::vector<std::pair<std::size_t, std::size_t>> by_width;
    for (std::size_t i = 0; i < rules_.size(); ++i) by_width.emplace_back(points(rules_[i]).members().size(), i);
    std::ranges::stable_sort(by_width, std::ranges::greater{}, &std::pair<std::size_t, std::size_t>::first);
    std::vector<bool> is_kept(rules_.size(), false);
    PointSet missing = members_;
    for (const auto& [width, i] : by_width) {
      const PointSet added = points(rules_[i]) & missing;
      is_kept[i] = !(added & far_).empty() || added.members().size() > 2 * rules_[i].size();
      if (is_kept[i]) missing = std::move(missing) - added;
    }
    std::vector<Rule> kept;
    for (std::size_t i = 0; i < rules_.size(); ++i) {
      if (is_kept[i]) kept.push_back(std::move(rules_[i]));
    }
    rules_ = std::move(kept);
  }

  ExprPtr formula() {
    const PointSet matched = covered();
    const Region added = (members_ - matched).members();
    const Region removed = (matched - members_).members();
    if (added.size() + removed.size() > most_exceptions) return nullptr;
    Exprs parts;
    for (const Rule& rule : rules_) parts.push_back(phrase(rule, cloud_.variables));
    return any_of({point_among(cloud_, added), all_of({any_of(parts), negation(point_among(cloud_, removed))})});
  }

  std::vector<Rule> rules_;
  const Cloud& cloud_;
  Budget& budget_;
  PointSet all_;
  PointSet members_;
  PointSet far_;
  std::map<Condition, PointSet> known_;
};

}  // namespace

bool Condition::holds(Point point) const {
  const std::int64_t value = modulus == 0 ? value_of(form, point) : residue(value_of(form, point), modulus);
  return values.empty() ? low <= value && value <= high : std::ranges::binary_search(values, value);
}

ExprPtr formula_of(std::vector<Rule> rules, const Cloud& cloud, Budget& budget) {
  return Simplifier(std::move(rules), cloud, budget).run();
}

}  // namespace gameproof::discovery
