// A guess is a chain of cases, `if c then a else if d then b else e`. An answer is a condition or a term, and is known
// by the set of examples at which it is right, so outcomes and Grundy values share the search. A case is a condition
// under which one answer is always right. Chains of two answers are searched in full, and those of three from the most
// promising first cases. With `true` and `false` among the answers, the chains include `and`, `or` and `iff`.
#include "discovery/lists/guess_folds.hpp"

#include <algorithm>
#include <numeric>
#include <set>

#include "core/trace.hpp"
#include "core/vectors.hpp"
#include "discovery/lists/conditions.hpp"
#include "discovery/syntax.hpp"

namespace gameproof::discovery {
namespace {

constexpr std::size_t most_guesses = 3;
constexpr std::size_t fewest_examples = 24;
/// A dearer condition is tried only as the guard of a constant.
constexpr std::size_t dearest_free_condition = 8;
constexpr std::size_t first_cases_of_each_kind = 6;
/// A guess must be far smaller than the data.
constexpr std::size_t examples_per_cost = 4;

struct Answer {
  ExprPtr expr;
  std::size_t cost = 0;
  Bits is_right;
};

struct Case {
  const FoldTest* condition = nullptr;
  bool is_denied = false;
  const Answer* answer = nullptr;
  Bits rest;  // The examples that it leaves open.

  std::size_t cost() const { return condition->cost + answer->cost; }
};

struct Chain {
  std::vector<Case> cases;
  const Answer* last = nullptr;

  std::size_t cost() const {
    std::size_t total = last->cost;
    for (const Case& one : cases) total += one.cost();
    return total;
  }
};

/// In an order in which any 64 neighbours are of all sizes, so that a wrong answer fails in the first word.
Examples shuffled(const Examples& examples) {
  const std::size_t size = examples.size();
  std::size_t stride = size * 5 / 8;
  while (std::gcd(stride, size) != 1) ++stride;
  Examples result;
  for (std::size_t i = 0; i < size; ++i) {
    result.points.push_back(examples.points[i * stride % size]);
    result.labels.push_back(examples.labels[i * stride % size]);
  }
  return result;
}

std::vector<Answer> outcome_answers(const std::vector<FoldTest>& conditions, const Examples& examples) {
  const Bits losers(examples.size(), [&](std::size_t i) { return examples.labels[i] == 1; });
  const Bits winners(examples.size(), [&](std::size_t i) { return examples.labels[i] == 0; });
  std::vector<Answer> answers = {{make_truth(true), 0, losers}, {make_truth(false), 0, winners}};
  for (const FoldTest& c : conditions) {
    answers.push_back({c.expr, c.cost, (c.holds & losers) | (c.fails & winners)});
    answers.push_back({denial(c.expr), c.cost, (c.fails & losers) | (c.holds & winners)});
  }
  return answers;
}

std::vector<Answer> value_answers(std::vector<FoldTerm> terms, const Examples& examples) {
  std::ranges::stable_sort(terms, {}, &FoldTerm::cost);
  std::vector<Answer> answers;
  std::set<Bits> seen;
  for (const FoldTerm& term : terms) {
    Bits is_right(examples.size(), [&](std::size_t i) { return term.values[i] == examples.labels[i]; });
    if (seen.insert(is_right).second) answers.push_back({term.expr, term.cost, std::move(is_right)});
  }
  return answers;
}

/// `if condition then one else other`, as a person would write it.
ExprPtr folded_choice(const ExprPtr& condition, const ExprPtr& one, const ExprPtr& other) {
  if (one->op == Op::Truth) return is_true(*one) ? any_of({condition, other}) : all_of({denial(condition), other});
  if (other->op == Op::Truth) return is_true(*other) ? any_of({denial(condition), one}) : all_of({condition, one});
  if (one->type == Type::Truth && same(*denial(one), *other)) return make(Op::Iff, {condition, one});
  if (one->op == Op::Equal && other->op == Op::Equal && same(*one->args[0], *other->args[0])) {
    return make(Op::Equal, {one->args[0], make(Op::If, {condition, one->args[1], other->args[1]})});
  }
  return make(Op::If, {condition, one, other});
}

ExprPtr expression_of(const Chain& chain) {
  ExprPtr result = chain.last->expr;
  for (std::size_t i = chain.cases.size(); i-- > 0;) {
    const auto& one = chain.cases[i];
    const ExprPtr& condition = one.condition->expr;
    result = one.is_denied ? folded_choice(condition, result, one.answer->expr)
                           : folded_choice(condition, one.answer->expr, result);
  }
  return result;
}

class ChainSearch {
 public:
  /// Both come with the cheapest first.
  ChainSearch(const std::vector<FoldTest>& conditions, const std::vector<Answer>& answers, Budget& budget)
      : conditions_(conditions), answers_(answers), budget_(budget) {
    columns_.resize(answers[0].is_right.words().size());
    for (const Answer& answer : answers) {
      for (std::size_t i = 0; i < columns_.size(); ++i) columns_[i].push_back(answer.is_right.words()[i]);
    }
  }

  /// With as few cases as serve, but for a single answer that is dearer than some pair.
  std::vector<Chain> chains(const Bits& all) {
    std::vector<Chain> found;
    if (const Answer* answer = cheapest_answer(all, any_cost)) {
      found.push_back({.last = answer});
      if (answer->cost <= 2 * dearest_free_condition) return found;
    }
    const std::vector<Case> cases = cases_within(all);
    complete({}, cases, found);
    if (!found.empty()) return found;
    for (const Case& first : most_promising(cases)) complete({first}, cases_within(first.rest), found);
    return found;
  }

 private:
  static constexpr std::size_t any_cost = std::numeric_limits<std::size_t>::max();

  /// The cheapest that is right at all these examples.
  const Answer* cheapest_answer(const Bits& examples, std::size_t greatest_cost) {
    const std::vector<std::uint64_t>& words = examples.words();
    const auto fullest = std::ranges::max_element(words, {}, [](std::uint64_t word) { return std::popcount(word); });
    const std::vector<std::uint64_t>& column = columns_[fullest - words.begin()];
    const auto end = std::ranges::upper_bound(answers_, greatest_cost, {}, &Answer::cost) - answers_.begin();
    const std::uint64_t wanted = *fullest;
    budget_.spend(200 + static_cast<Work>(end));
    for (std::ptrdiff_t i = 0; i < end; ++i) {
      if ((wanted & ~column[i]) != 0) continue;
      budget_.spend(20);
      if (examples.is_within(answers_[i].is_right)) return &answers_[i];
    }
    return nullptr;
  }

  std::vector<Case> cases_within(const Bits& open) {
    std::vector<Case> cases;
    for (const FoldTest& condition : conditions_) {
      budget_.spend(300);
      const Bits holds = open & condition.holds;
      const Bits fails = open & condition.fails;
      if (holds.is_empty() || fails.is_empty() || (holds | fails) != open) continue;
      const std::size_t greatest_cost = condition.cost <= dearest_free_condition ? any_cost : 1;
      if (const Answer* answer = cheapest_answer(holds, greatest_cost))
        cases.push_back({&condition, false, answer, fails});
      if (const Answer* answer = cheapest_answer(fails, greatest_cost))
        cases.push_back({&condition, true, answer, holds});
    }
    return cases;
  }

  /// Adds the chains that go on from `start` with one of the cases and an answer.
  void complete(const std::vector<Case>& start, const std::vector<Case>& cases, std::vector<Chain>& found) {
    for (const Case& next : cases) {
      if (const Answer* last = cheapest_answer(next.rest, any_cost))
        found.push_back({concatenated(start, {next}), last});
    }
  }

  /// The cheapest, and those that leave least open.
  static std::vector<Case> most_promising(std::vector<Case> cases) {
    std::ranges::stable_sort(cases, {}, &Case::cost);
    std::vector<Case> chosen = first_few(cases, first_cases_of_each_kind);
    cases.erase(cases.begin(), cases.begin() + std::ssize(chosen));
    std::ranges::stable_sort(cases, {}, [](const Case& one) { return one.rest.count(); });
    return concatenated(std::move(chosen), first_few(std::move(cases), first_cases_of_each_kind));
  }

  const std::vector<FoldTest>& conditions_;
  const std::vector<Answer>& answers_;
  Budget& budget_;
  std::vector<std::vector<std::uint64_t>> columns_;  // Word i of every answer, side by side for a quick scan.
};

}  // namespace

Exprs guess_folds(const Question& question, const Examples& examples, const Vocabulary& vocabulary, Budget& budget) {
  if (examples.size() < fewest_examples) return {};
  TraceStep step(budget, "folds of the lists");
  const Examples mixed = shuffled(examples);
  const std::vector<FoldTerm> folds = folds_of(question, mixed, vocabulary, budget);
  const std::vector<FoldTest> conditions = conditions_on(folds, question, mixed, budget);
  const std::vector<Answer> answers = question.kind == ValueKind::Outcome
                                          ? outcome_answers(conditions, mixed)
                                          : value_answers(values_from(folds, budget), mixed);
  budget.spend(answers.size() * (500 + mixed.size() / 2));
  std::vector<Chain> chains =
      ChainSearch(conditions, answers, budget).chains(Bits(mixed.size(), [](std::size_t) { return true; }));
  std::ranges::stable_sort(chains, {}, &Chain::cost);

  Exprs guesses;
  for (const Chain& chain : chains) {
    if (guesses.size() == most_guesses || chain.cost() * examples_per_cost > mixed.size()) break;
    const ExprPtr guess = expression_of(chain);
    const auto is_same = [&](const ExprPtr& other) { return same(*guess, *other); };
    if (std::ranges::none_of(guesses, is_same)) guesses.push_back(guess);
  }
  step.set_result(guesses.empty() ? "nothing fits" : "fits");
  return guesses;
}

}  // namespace gameproof::discovery
