// Matching and the ranges of lists, held against trying every small value.
#include <fmt/core.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <set>

#include "core/text.hpp"
#include "core/vectors.hpp"
#include "evaluator/evaluator.hpp"
#include "evaluator/random_lists.hpp"
#include "evaluator/soak.hpp"
#include "support/read.hpp"

namespace gameproof::evaluator {
namespace {

using testing::all_lists;
using testing::RandomLists;
using testing::read_module;

std::string show(const std::optional<Integer>& value) { return value ? value->to_string() : "undefined"; }

Values numbers(int least, int greatest) {
  Values all;
  for (int number = least; number <= greatest; ++number) all.emplace_back(number);
  return all;
}

/// Each way to take one value from each of the ranges.
std::vector<Values> product(const std::vector<Values>& ranges) {
  std::vector<Values> tuples = {{}};
  for (const Values& range : ranges) {
    std::vector<Values> longer;
    for (const Values& tuple : tuples) {
      for (const Integer& value : range) longer.push_back(concatenated(tuple, {value}));
    }
    tuples = std::move(longer);
  }
  return tuples;
}

/// The values of `count`, `exists` and `forall` over the tuples, each of which is evaluated by itself.
std::vector<std::string> by_every_value(const Module& module, const std::vector<Values>& tuples) {
  Evaluator evaluator(module, Mode::Plain);
  Budget budget;
  int holding = 0;
  int failing = 0;
  for (const Values& values : tuples) {
    const Instance instance = evaluator.replay(0, values, budget);
    if (instance == Instance::Undefined) return {3, "undefined"};
    holding += static_cast<int>(instance == Instance::Holds);
    failing += static_cast<int>(instance == Instance::Fails);
  }
  return {std::to_string(holding), holding > 0 ? "1" : "0", failing == 0 ? "1" : "0"};
}

/// `range` is "variables where c: p", and no values outside `tuples` meet c. True if it is defined.
bool check_quantifiers(const std::string& variables, const std::string& range, const std::vector<Values>& tuples) {
  const std::string text = fmt::format(
      "{0}lemma all({1}) {2}\ndef counted: count {1} {2}\ndef any: exists {1} {2}\ndef each: forall {1} {2}",
      RandomLists::definitions, variables, range);
  SCOPED_TRACE(text);
  const Module module = read_module(text);
  const std::vector<std::string> expected = by_every_value(module, tuples);
  Evaluator evaluator(module);
  Budget budget;
  for (std::size_t i = 0; i < expected.size(); ++i) {
    EXPECT_EQ(show(evaluator.evaluate(module.definitions[3 + i].body, {}, budget)), expected[i]) << i;
  }
  EXPECT_EQ(evaluator.sweep(0, std::nullopt, budget).finding.verdict == Verdict::Proved, expected[2] == "1");
  return expected[0] != "undefined";
}

TEST(ListRanges, QuantifiersMissNoListAndNoUndefinedTerm) {
  const std::vector<Values> natural = product({all_lists(3, 0, 3), numbers(0, 2)});
  const std::vector<Values> mixed = product({numbers(-1, 2), all_lists(2, -2, 1), all_lists(2, 0, 2)});
  unsigned defined = 0;
  for (unsigned seed = 0; seed < cases(300) && !HasFailure(); ++seed) {
    const bool is_mixed = seed % 3 == 0;
    RandomLists random(seed, is_mixed ? RandomLists::Names{"d", "e"} : RandomLists::Names{"d"}, {"x"});
    const std::string bounds =
        is_mixed
            ? "x in -1..2 and len(d) <= 2 and len(e) <= 2 and (forall y in d: y in -2..1) and (forall y in e: y < 3)"
            : "len(d) <= 3 and (forall y in d: y <= 3) and x <= 2";
    const std::string where = random.condition(1 + static_cast<int>(seed % 4 == 0));
    const std::string range = fmt::format("where {} and {}: {}", bounds, where, random.condition(1));
    defined += static_cast<unsigned>(
        check_quantifiers(is_mixed ? "x: int, d: int list, e: list" : "d: list, x", range, is_mixed ? mixed : natural));
  }
  EXPECT_GT(defined, cases(300) / 4);
}

/// Here nothing bounds the lengths or the members.
TEST(ListRanges, AnalysisLosesNoValueAndNoPoint) {
  const std::vector<Values> tuples = product({all_lists(3, 0, 2), all_lists(2, -1, 1), {0, 1, 4}});
  const auto has = [](const Interval& range, const Integer& value) {
    return !intersect(range, Interval::point(value)).is_empty();
  };
  unsigned narrowed = 0;
  for (unsigned seed = 0; seed < cases(150); ++seed) {
    RandomLists random(seed, {"d", "e"}, {"x"});
    const std::string where = random.condition(1);
    const std::string term = seed % 2 == 0 ? random.list(2) : random.number(2);
    const std::string text =
        fmt::format("{}def f(d: list, e: int list, x) where {}: {}", RandomLists::definitions, where, term);
    SCOPED_TRACE(text);
    const Module module = read_module(text);
    const Definition& tried = module.definitions[3];
    Evaluator evaluator(module, Mode::Plain);
    Budget budget;
    const Box whole = extend({}, 0, tried.variables);
    Box box = whole;
    const bool has_points = evaluator.narrow(tried.where, Interval::point(1), box, budget);
    const Estimate estimate = has_points ? evaluator.estimate(tried.body, box, budget) : Estimate();
    const bool may_be_undefined = evaluator.estimate(tried.where, whole, budget).may_be_undefined;
    narrowed += static_cast<unsigned>(has_points && box != whole);
    for (const Values& values : tuples) {
      const std::optional<Integer> applies = evaluator.evaluate(tried.where, values, budget);
      ASSERT_TRUE(applies || may_be_undefined) << to_string(values);
      if (applies != 1) continue;
      ASSERT_TRUE(has_points && std::ranges::equal(box, values, has)) << to_string(values);
      const std::optional<Integer> value = evaluator.evaluate(tried.body, values, budget);
      ASSERT_TRUE(value ? has(estimate.range, *value) : estimate.may_be_undefined) << to_string(values);
    }
  }
  EXPECT_GT(narrowed, cases(150) / 5);
}

TEST(ListRanges, PatternsMissNoMatchAndGiveNoneTwice) {
  const std::vector<Values> tuples = product({all_lists(4, 0, 1), numbers(0, 2), all_lists(4, 0, 1)});
  for (unsigned seed = 0; seed < cases(60) && !HasFailure(); ++seed) {
    RandomLists random(seed, {"l", "r"}, {"x"});
    RandomLists::Names pieces = {"l", "r", random.pick({"[x]", "[x - 1]", "[x, x]", "[x, 1 - x]", "[0, x]"})};
    if (seed % 2 == 0)
      pieces.push_back(random.pick({"l", "[x]", "[1]", "[]", "tail([0, 1])", "sorted(r)", "[len(l)]"}));
    std::string pattern;
    for (; !pieces.empty(); pieces.pop_back()) {
      std::swap(pieces[random.below(pieces.size())], pieces.back());
      pattern += (pattern.empty() ? "" : " ++ ") + pieces.back();
    }
    const Values subjects = all_lists(5, 0, 1);
    const std::string subject = subjects[random.below(subjects.size())].to_string();
    const std::string equation =
        joined(seed % 3 == 0 ? std::vector{pattern, subject} : std::vector{subject, pattern}, " == ");
    check_quantifiers("l: list, x, r: list", fmt::format("where {}: {}", equation, random.condition(1)), tuples);
  }
}

struct MoveCase {
  const char* parameters;
  const char* where;
  const char* target;
};

/// Nothing but the rules bounds the parameters here. At the positions that are tried, no larger ones give an option.
TEST(ListRanges, MovesMissNoOption) {
  const std::vector<MoveCase> moves = {
      {"l: list, x, r: list, k", "h == l ++ [x] ++ r and k >= 1", "l ++ [x - k] ++ r"},
      {"k, x, r: list, l: list", "1 <= k and l ++ [x] ++ r == h and x == max(h)", "r ++ [x - k] ++ l"},
      {"l: list, x, r: list", "h == l ++ [x + 1] ++ r", "l ++ [x] ++ r"},
      {"l: list, i, r: list", "h == l ++ [i, i] ++ r", "l ++ [i] ++ r"},
      {"x, y, r: list, k", "[x, y] ++ r == h and k >= 1", "padded([x + k, y - k] ++ r)"},
      {"a, b, c, k", "h == [a, b, c] and k >= 1", "[a - k, b, c - 2 * k]"},
      {"l: list, r: list", "h == l ++ r and len(l) >= 1 or h == r ++ l ++ l", "r"},
      {"k", "len(h) >= 1 and k >= 1", "[x - k for x in h]"},
      {"i, k", "i < len(h) and k >= 1", "[h[j] - (if j == i then k else 0) for j where j < len(h)]"},
      {"k", "k in h", "[x for x in h where x != k]"},
      {"k", "len(h) >= 1 and k <= min(h)", "tail(h) ++ [k]"},
      {"d: list", "len(d) == len(h) and 1 <= (count x in d: x >= 1) <= 2", "h - d"},
      {"d: list", "len(d) == len(h) and 1 in d and max(d) == 1", "h - d"},
      {"d: list", "len(d) == len(h) and sum(d) >= 1 and 0 in d", "sorted(h - d)"},
      {"d: list", "len(d) == len(h) and (forall i where i < len(h): d[i] <= h[i]) and d != h", "d"},
      {"d: list", "len(d) == len(h)", "[h[i] - d[i] for i where i < len(h)]"},
      {"d: list, k", "k < 2 and d == [x - k for x in h]", "d"},
      {"x, r: list, p: list", "h == [x] ++ r and sum(p) == x and len(p) >= 2 and min(p) >= 1", "p ++ r"},
      {"p: list", "len(h) >= 1 and (forall i where i < len(p): p[i] >= 1) and sum(p) < h[0]", "p"},
  };
  for (const MoveCase& move : moves) {
    const std::string text =
        fmt::format("{3}def target(h: list, {0}) where {1}: {2}\ngame g(h: list) {{ move m({0}) where {1}: {2} }}",
                    move.parameters, move.where, move.target, RandomLists::definitions);
    SCOPED_TRACE(text);
    const Module module = read_module(text);
    const Definition& rule = module.definitions[3];
    const auto small_values = [](const Variable& variable) {
      return variable.is_list ? all_lists(3, 0, 2) : numbers(0, 3);
    };
    const std::vector<Values> parameters = product(mapped(module.games[0].moves[0].variables, small_values));
    Evaluator evaluator(module, Mode::Plain);
    Budget budget;
    std::size_t total = 0;
    for (const Integer& position : all_lists(3, 0, 2)) {
      std::set<Integer> expected;
      for (const Values& chosen : parameters) {
        const Values values = concatenated({position}, chosen);
        if (evaluator.evaluate(rule.where, values, budget).value() == 0) continue;
        const Integer target = evaluator.evaluate(rule.body, values, budget).value();
        if (target.sign() >= 0) expected.insert(target);
      }
      std::set<Integer> listed;
      for (const Option& option : evaluator.options(0, {position}, 1'000, budget)) listed.insert(option.parts[0][0]);
      ASSERT_EQ(to_string(Values(listed.begin(), listed.end())), to_string(Values(expected.begin(), expected.end())))
          << position.to_string();
      total += listed.size();
    }
    EXPECT_GT(total, 0U);
  }
}

/// The order of the parts is ignored only where it cannot matter.
TEST(ListRanges, SplitsMissNoSetOfParts) {
  for (unsigned seed = 0; seed < cases(60); ++seed) {
    RandomLists random(seed, {"p"}, {"n"});
    const std::string where = "sum(p) <= n and (forall y in p: y >= 1) and " + random.condition(1);
    const std::string text = fmt::format("{0}lemma rule(n, p: list): {1}\ngame g(n) {{ move m(p: list) where {1}: p }}",
                                         RandomLists::definitions, where);
    SCOPED_TRACE(text);
    const Module module = read_module(text);
    Evaluator evaluator(module, Mode::Plain);
    Budget budget;
    std::set<Values> expected;
    bool is_defined = true;
    for (const Integer& parts : all_lists(5, 1, 5)) {
      const Instance instance = evaluator.replay(0, {5, parts}, budget);
      is_defined = is_defined && instance != Instance::Undefined;
      Values heaps = List::unboxed(parts).to_values();
      std::ranges::sort(heaps);
      if (instance == Instance::Holds) expected.insert(heaps);
    }
    if (!is_defined) {
      ASSERT_THROW(evaluator.options(0, {5}, 1'000, budget), RuleFault);
      continue;
    }
    std::set<Values> listed;
    for (const Option& option : evaluator.options(0, {5}, 1'000, budget)) {
      Values heaps = mapped(option.parts, [](const Values& part) { return part[0]; });
      std::ranges::sort(heaps);
      listed.insert(heaps);
    }
    ASSERT_TRUE(listed == expected);
  }
}

TEST(ListRanges, SweepsFindTheSmallestCounterexamples) {
  std::vector<Values> tuples = product({all_lists(3, 0, 3), numbers(-3, 3)});
  std::ranges::sort(tuples, comes_before);
  unsigned refuted = 0;
  for (unsigned seed = 0; seed < cases(200); ++seed) {
    RandomLists random(seed, {"h"}, {"x"});
    const std::string where = random.condition(1);
    const std::string text = fmt::format("{}lemma t(h: list, x: int) where sum(h) + x >= {} and {}: {}",
                                         RandomLists::definitions, seed % 9, where, random.condition(1));
    SCOPED_TRACE(text);
    const Module module = read_module(text);
    Evaluator evaluator(module);
    Budget budget;
    bool has_instance = false;
    std::vector<Values> expected;
    for (const Values& values : tuples) {
      const Instance instance = evaluator.replay(0, values, budget);
      has_instance = has_instance || instance == Instance::Holds || instance == Instance::Fails;
      if (instance == Instance::Fails || instance == Instance::Undefined) expected.push_back(values);
    }
    const Sweep sweep = evaluator.sweep(0, 3, budget);
    ASSERT_EQ(to_string(sweep.finding.counterexample), to_string(expected.empty() ? Values() : expected[0]));
    ASSERT_EQ(sweep.finding.is_smallest, !expected.empty());
    for (std::size_t i = 0; i < sweep.next_counterexamples.size(); ++i) {
      ASSERT_EQ(to_string(sweep.next_counterexamples[i]), to_string(expected.at(i + 1)));
    }
    if (expected.empty()) {
      ASSERT_EQ(sweep.has_instance, has_instance);
    }
    refuted += static_cast<unsigned>(sweep.finding.verdict == Verdict::Refuted);
  }
  EXPECT_GT(refuted, cases(200) / 5);
}

}  // namespace
}  // namespace gameproof::evaluator
