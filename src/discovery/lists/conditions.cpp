#include "discovery/lists/conditions.hpp"

#include <algorithm>
#include <set>

#include "core/list.hpp"
#include "discovery/syntax.hpp"
#include "evaluator/arithmetic/words.hpp"

namespace gameproof::discovery {
namespace {

constexpr std::int32_t greatest_constant = 4;
constexpr std::int32_t greatest_modulus = 6;
constexpr std::int32_t greatest_period = 12;
constexpr int bits_of_a_heap = std::bit_width(static_cast<unsigned>(largest_example));

std::int32_t remainder_of(std::int32_t value, std::int32_t modulus) {
  return modulus < 1 ? no_value : static_cast<std::int32_t>(evaluator::residue(value, modulus));
}

FoldTerm constant(std::int32_t value, std::size_t examples) {
  return {make_number(value), 1, Rank::Special, std::vector(examples, value)};
}

template <typename Combine>
FoldTerm combination(ExprPtr expr, const FoldTerm& a, const FoldTerm& b, Budget& budget, const Combine& combine) {
  budget.spend(300 + 4 * a.values.size());
  FoldTerm term{std::move(expr), a.cost + b.cost + 1, Rank::Special, a.values};
  for (std::size_t i = 0; i < term.values.size(); ++i) {
    const bool is_defined = a.values[i] != no_value && b.values[i] != no_value;
    term.values[i] = is_defined ? combine(a.values[i], b.values[i]) : no_value;
  }
  return term;
}

FoldTerm remainder(const FoldTerm& term, const FoldTerm& modulus, Budget& budget) {
  return combination(make(Op::Remainder, {term.expr, modulus.expr}), term, modulus, budget, remainder_of);
}
FoldTerm sum(const FoldTerm& a, const FoldTerm& b, Budget& budget) {
  return combination(make(Op::Add, {a.expr, b.expr}), a, b, budget, std::plus());
}
FoldTerm difference(const FoldTerm& a, const FoldTerm& b, Budget& budget) {
  return combination(minus(a.expr, b.expr), a, b, budget, std::minus());
}
FoldTerm nim_sum(const FoldTerm& a, const FoldTerm& b, Budget& budget) {
  const auto combine = [](std::int32_t x, std::int32_t y) { return x < 0 || y < 0 ? no_value : x ^ y; };
  return combination(make(Op::Xor, {a.expr, b.expr}), a, b, budget, combine);
}

/// Each integer variable plus one, and each by itself.
std::vector<FoldTerm> variable_moduli(const std::vector<FoldTerm>& folds, Budget& budget) {
  std::vector<FoldTerm> moduli;
  for (const FoldTerm& term : folds) {
    if (term.expr->op != Op::Variable) continue;
    moduli.push_back(sum(term, constant(1, term.values.size()), budget));
    moduli.push_back(term);
  }
  return moduli;
}

template <typename Visit>
void for_each_central_pair(const std::vector<FoldTerm>& folds, const Visit& visit) {
  for (auto a = folds.begin(); a != folds.end(); ++a) {
    for (auto b = a + 1; a->rank == Rank::Central && b != folds.end(); ++b) {
      if (b->rank == Rank::Central) visit(*a, *b);
    }
  }
}

ExprPtr requantified(const Expr& fold, Op op, const ExprPtr& body) {
  return make_fold(op, fold.index, fold.bound[0].name, list_of_fold(fold), fold.args[0], body);
}

class ConditionMaker {
 public:
  ConditionMaker(const Question& question, const Examples& examples, Budget& budget)
      : question_(question), examples_(examples), budget_(budget) {}

  void add_all(const std::vector<FoldTerm>& folds) {
    const std::vector<FoldTerm> moduli = variable_moduli(folds, budget_);
    for (const FoldTerm& term : folds) {
      add_thresholds(term, term.rank == Rank::Special ? 2 : greatest_constant);
      if (term.rank == Rank::Special) continue;
      for (std::int32_t m = 3; m <= greatest_modulus; ++m) add_remainders(term, constant(m, size_), m);
      for (const FoldTerm& modulus : moduli) add_remainders(term, modulus, 2);
      if (question_.kind == ValueKind::Outcome) add_losing_remainders(term);
    }
    for_each_central_pair(folds, [&](const FoldTerm& a, const FoldTerm& b) { add_comparisons(a, b); });
    for (const FoldTerm& variable : folds) {
      for (const FoldTerm& term : folds) {
        const bool is_new_pair = variable.expr->op == Op::Variable && term.rank != Rank::Central;
        if (is_new_pair) add_comparison(Op::Equal, term, variable, std::equal_to());
      }
    }
    for (std::int32_t m = 3; m <= 4; ++m) add_columns(constant(m, size_));
    for (const FoldTerm& modulus : moduli) add_columns(modulus);
  }

  std::vector<FoldTest> distinct() && {
    std::ranges::stable_sort(conditions_, {}, &FoldTest::cost);
    std::set<std::pair<Bits, Bits>> seen;
    std::vector<FoldTest> kept;
    for (FoldTest& condition : conditions_) {
      budget_.spend(600);
      if (seen.emplace(std::minmax(condition.holds, condition.fails)).second) kept.push_back(std::move(condition));
    }
    return kept;
  }

 private:
  Bits defined(const FoldTerm& term) const {
    return {size_, [&](std::size_t i) { return term.values[i] != no_value; }};
  }

  template <typename Test>
  void add(ExprPtr expr, std::size_t cost, const Bits& where_defined, const Test& test) {
    budget_.spend(500 + size_);
    Bits holds = Bits(size_, test) & where_defined;
    Bits fails = where_defined - holds;
    if (holds.is_empty() || fails.is_empty()) return;
    conditions_.push_back({std::move(expr), cost, std::move(holds), std::move(fails)});
  }

  void add_thresholds(const FoldTerm& term, std::int32_t greatest) {
    const Bits known = defined(term);
    const std::vector<std::int32_t>& values = term.values;
    if (term.expr->op == Op::CountIn) {
      const ExprPtr some = requantified(*term.expr, Op::ExistsIn, term.expr->args[1]);
      add(some, term.cost, known, [&](std::size_t i) { return values[i] > 0; });
    }
    for (std::int32_t c = 0; c <= greatest; ++c) {
      const std::size_t cost = term.cost + (c <= 1 ? 2 : 3);
      add(among(term.expr, {c}), cost, known, [&](std::size_t i) { return values[i] == c; });
      if (c == 0) continue;
      add(make(Op::LessEqual, {term.expr, make_number(c)}), cost, known, [&](std::size_t i) { return values[i] <= c; });
    }
    add(make(Op::Even, {term.expr}), term.cost + 2, known, [&](std::size_t i) { return values[i] % 2 == 0; });
  }

  void add_remainders(const FoldTerm& term, const FoldTerm& modulus, std::int32_t rests) {
    const FoldTerm rest = remainder(term, modulus, budget_);
    const Bits known = defined(rest);
    for (std::int32_t c = 0; c < rests; ++c) {
      add(among(rest.expr, {c}), rest.cost + 2, known, [&](std::size_t i) { return rest.values[i] == c; });
    }
  }

  /// The set of the term's remainders at which the examples lose, for the least modulus that tells them from the rest.
  void add_losing_remainders(const FoldTerm& term) {
    for (std::int32_t modulus = 3; modulus <= greatest_period; ++modulus) {
      std::vector<Label> labels(modulus, no_position);
      bool decides = true;
      for (std::size_t i = 0; i < size_ && decides; ++i) {
        budget_.spend(8);
        if (term.values[i] == no_value) continue;
        Label& label = labels[remainder_of(term.values[i], modulus)];
        decides = std::exchange(label, examples_.labels[i]) != 1 - examples_.labels[i];
      }
      if (!decides) continue;
      std::vector<std::int64_t> losing;
      for (std::int32_t rest = 0; rest < modulus; ++rest) {
        if (labels[rest] == 1) losing.push_back(rest);
      }
      return add(residue_among(term.expr, modulus, losing), term.cost + 3 + losing.size(), defined(term),
                 [&](std::size_t i) { return examples_.labels[i] == 1; });
    }
  }

  template <typename Compare>
  void add_comparison(Op op, const FoldTerm& a, const FoldTerm& b, const Compare& compare) {
    add(make(op, {a.expr, b.expr}), a.cost + b.cost + 2, defined(a) & defined(b),
        [&](std::size_t i) { return compare(a.values[i], b.values[i]); });
  }

  void add_comparisons(const FoldTerm& a, const FoldTerm& b) {
    add_comparison(Op::Equal, a, b, std::equal_to());
    add_comparison(Op::Less, a, b, std::less());
    add_comparison(Op::Greater, a, b, std::greater());
    for (const auto& [one, other] : {std::pair(&a, &b), std::pair(&b, &a)}) {
      FoldTerm twice = sum(*other, *other, budget_);
      twice.expr = times(2, other->expr);
      twice.cost = other->cost + 2;
      add_comparison(Op::Equal, *one, sum(*other, constant(1, size_), budget_), std::equal_to());
      add_comparison(Op::Less, *one, twice, std::less());
      add_comparison(Op::Greater, *one, twice, std::greater());
    }
    const FoldTerm total = sum(a, b, budget_);
    add(make(Op::Even, {total.expr}), total.cost + 2, defined(total),
        [&](std::size_t i) { return total.values[i] % 2 == 0; });
    for (const FoldTerm& term : {total, difference(a, b, budget_)}) add_remainders(term, constant(3, size_), 3);
  }

  /// In each binary place, the modulus divides the number of heaps that have a one there.
  void add_columns(const FoldTerm& modulus) {
    const std::size_t scope = question_.variables.size();
    const Variable& heaps = question_.variables.back();
    if (!heaps.is_list || heaps.is_signed) return;
    const ExprPtr list = make_reference(scope - 1, heaps);
    const ExprPtr place = make_variable(scope, fresh_name(question_.variables, "j"));
    const ExprPtr heap = make_variable(scope + 1, fresh_name(question_.variables, "x"));
    const ExprPtr has_one = among(make(Op::Digit, {heap, place, make_number(2)}), {1});
    const ExprPtr ones = make_fold(Op::CountIn, scope + 1, heap->name, list, make_truth(true), has_one);
    const ExprPtr is_used = make(Op::Less, {place, make(Op::BitLength, {make(Op::SumOf, {list})})});
    const ExprPtr all =
        make_quantifier(Op::Forall, scope, {{.name = place->name}}, is_used, make(Op::Divides, {modulus.expr, ones}));
    const Bits known(size_, [&](std::size_t i) { return modulus.values[i] >= 1; });
    budget_.spend(80 * size_);
    add(all, size_of(*all), known, [&](std::size_t i) {
      const List members = List::unboxed(examples_.points[i].back());
      for (int bit = 0; bit < bits_of_a_heap && modulus.values[i] >= 1; ++bit) {
        const auto has_bit = [&](const Integer& member) { return (member.small() >> bit & 1) != 0; };
        if (std::ranges::count_if(members, has_bit) % modulus.values[i] != 0) return false;
      }
      return true;
    });
  }

  const Question& question_;
  const Examples& examples_;
  Budget& budget_;
  std::size_t size_ = examples_.size();
  std::vector<FoldTest> conditions_;
};

}  // namespace

std::vector<FoldTest> conditions_on(const std::vector<FoldTerm>& folds, const Question& question,
                                    const Examples& examples, Budget& budget) {
  ConditionMaker maker(question, examples, budget);
  maker.add_all(folds);
  return std::move(maker).distinct();
}

std::vector<FoldTerm> values_from(const std::vector<FoldTerm>& folds, Budget& budget) {
  const std::size_t size = folds.front().values.size();
  const FoldTerm one = constant(1, size);
  std::vector<FoldTerm> moduli = variable_moduli(folds, budget);
  for (std::int32_t m = 2; m <= greatest_period; ++m) moduli.push_back(constant(m, size));

  std::vector<FoldTerm> values;
  for (std::int32_t c = 0; c <= greatest_constant; ++c) values.push_back(constant(c, size));
  for (const FoldTerm& term : folds) {
    values.insert(values.end(), {term, nim_sum(term, one, budget)});
    for (const FoldTerm& variable : folds) {
      const bool is_new_pair = variable.expr->op == Op::Variable && term.rank != Rank::Central;
      if (is_new_pair) values.push_back(nim_sum(term, variable, budget));
    }
    if (term.rank == Rank::Special) {
      values.push_back(remainder(term, constant(2, size), budget));
      continue;
    }
    values.insert(values.end(), {sum(term, one, budget), difference(term, one, budget)});
    for (const FoldTerm& modulus : moduli) values.push_back(remainder(term, modulus, budget));
  }
  for_each_central_pair(folds, [&](const FoldTerm& a, const FoldTerm& b) {
    const FoldTerm total = sum(a, b, budget);
    values.insert(values.end(), {total, remainder(total, constant(2, size), budget), nim_sum(a, b, budget),
                                 difference(a, b, budget), difference(b, a, budget)});
  });
  return values;
}

ExprPtr denial(const ExprPtr& condition) {
  if (condition->op != Op::ExistsIn && condition->op != Op::ForallIn) return negation(condition);
  const Op other = condition->op == Op::ExistsIn ? Op::ForallIn : Op::ExistsIn;
  return requantified(*condition, other, negation(condition->args[1]));
}

}  // namespace gameproof::discovery
