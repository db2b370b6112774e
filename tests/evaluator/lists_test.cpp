// Lists in terms and in claims, case by case.
#include <fmt/core.h>
#include <gtest/gtest.h>

#include "core/limited.hpp"
#include "core/list.hpp"
#include "core/text.hpp"
#include "evaluator/evaluator.hpp"
#include "support/read.hpp"

namespace gameproof::evaluator {
namespace {

using testing::read_module;
using Cases = std::vector<std::pair<std::string, std::string>>;

constexpr Work some_work = 20 * work_per_millisecond;
const std::string nim = "game nim(n) { move take(k) where k >= 1: n - k }\n";
const std::string misere_nim = "game nim(n) { misere  move take(k) where k >= 1: n - k }\n";
const std::string row =
    "game row(h: list) { move take(l: list, x, r: list, k) where h == l ++ [x] ++ r and k >= 1: l ++ [x - k] ++ r }\n";

Sweep sweep_last(const std::string& text, Mode mode = Mode::Fast, Work work = some_work) {
  const Module module = read_module(text);
  Budget budget(work);
  return Evaluator(module, mode).sweep(module.claims.size() - 1, std::nullopt, budget);
}

/// "refuted [1, 1]"; a question mark follows values that may not be the smallest.
std::string summary(const Finding& finding) {
  std::string verdict(to_string(finding.verdict));
  if (finding.counterexample.empty()) return verdict;
  return verdict + " " + to_string(finding.counterexample) + (finding.is_smallest ? "" : "?");
}

void expect_verdicts(const Cases& cases) {
  for (const auto& [text, expected] : cases) {
    for (const Mode mode : {Mode::Plain, Mode::Fast})
      EXPECT_EQ(summary(sweep_last(text, mode).finding), expected) << text;
  }
}

void expect_explanations(const Cases& cases) {
  for (const auto& [text, expected] : cases) {
    const Module module = read_module(text);
    Evaluator evaluator(module);
    Budget budget;
    const Values values = sweep_last(text).finding.counterexample;
    EXPECT_EQ(joined(evaluator.explain(module.claims.size() - 1, values, budget), "; "), expected) << text;
  }
}

/// Of the last declaration; empty if none is found.
void expect_faults(const Cases& cases) {
  for (const auto& [text, expected] : cases) {
    const Module module = read_module(text);
    Budget budget(some_work);
    std::string cause;
    try {
      Evaluator(module).probe(module.order.back(), budget);
    } catch (const RuleFault& fault) {
      cause = fault.what();
    }
    EXPECT_EQ(cause, expected) << text;
  }
}

TEST(ListFunctions, AFoldWithinAFoldTakesOnePass) {
  const std::string ramp = "def ramp(n): [i % 1000 for i where i < n]\n";
  const std::string count = "(count x in h: x == max(h) or x == min(tail(h)))";
  expect_verdicts({{ramp + "def extremes(h: list): " + count + "\nlemma a: extremes(ramp(10000)) == 20", "proved"},
                   {ramp + "def f(h: list): sum(h) - sum(tail(tail(h)))\nlemma a: f(ramp(100)) == 1", "proved"}});
}

TEST(Lists, GiveOperatorsTheirMeaning) {
  for (const std::string fact : {
           "[1, 2] ++ [] ++ [3] == [1, 2, 3] and len([]) == 0 and [5, 7][1] == 7 and tail([4, 5]) == [5]",
           "sum([]) == 0 and sum([2 ^ 63, 2 ^ 63, -1]) == 2 ^ 64 - 1",
           "xor([]) == 0 and xor([1, 2, 2 ^ 70]) == 2 ^ 70 + 3",
           "min([3, -2]) == -2 and max([3]) == 3 and mex([]) == 0 and mex([1, 0, -1, 3, 2 ^ 70]) == 2",
           "sorted([2, 0, -1, 2]) == [-1, 0, 2, 2]",
           "[3, 4] - [1, 5] == [2, -1] and [3] + [4] == [7] and [] + [] == []",
           "3 in [1, 3] and 2 not in [1, 3] and 0 not in [] and [1, 2] != [2, 1] and [0] != [0, 0]",
           "[2 * x for x in [3, 1, 2] where x != 1] == [6, 4] and [i * i for i where i < 3] == [0, 1, 4]",
           "[k for k where k in [10 ^ 20, 4, 4]] == [4, 10 ^ 20] and [i for i where i < 0] == []",
           "(count x in [1, 1, 2]: x == 1) == 2 and (sum x in [1, 1, 2] where x < 2: 5 * x) == 10",
           "(forall x in []: false) and not (exists x in []: true) and (forall x in [0, 2] where x > 0: 4 % x == 0)",
           "[(sum y in [1, 2]: x * y) for x in [z + 1 for z in [0, 1]]] == [3, 6]",
           "(count p: list where sum(p) == 10 and (forall x in p: x >= 1): true) == 512",
           "(count p: list where sum(p) == 14 and 0 not in p and sorted(p) == p: true) == 135",
           "(exists l: list: len(l) == 2 and sum(l) == 3 and l[0] > 2) and not (forall l: list: xor(l) == sum(l))",
       }) {
    expect_verdicts({{"lemma t: " + fact, "proved"}, {"lemma t: not (" + fact + ")", "refuted"}});
  }
}

TEST(Lists, SayWhatIsUndefined) {
  expect_explanations({
      {"lemma t(h: list): max(h) >= 0", "`max(h)` is undefined: the list must not be empty, and here it is []"},
      {"lemma t(h: list): len(tail(h)) >= 0", "`tail(h)` is undefined: the list must not be empty, and here it is []"},
      {"lemma t(h: list): h[0] >= 0", "`h[0]` is undefined: the index is 0, and the list is empty"},
      {"lemma t: [4, 5][2] >= 0", "`[4, 5][2]` is undefined: the index is 2, and [4, 5] has the indices 0..1"},
      {"lemma t(h: list): sum(h - [1]) < 9",
       "`h - [1]` is undefined: the lengths must agree, and here they are 0 and 1"},
      {"lemma t(h: int list): xor(h) >= 0", "`xor(h)` is undefined: a member must not be negative, and here one is -1"},
      {"def f(h: list): 1\nlemma t: f([-1]) == 1", "`f([-1])` is undefined: f([-1]) is outside the range of `f`"},
      {"lemma t: exists x in [1, 0]: 1 % x == 0",
       "`1 % x` is undefined: the divisor must be positive, and here it is 0"},
      {"game g(n) where n >= 1 { move m: n - 1 }\nlemma t(h: list): win(h) or lose(h)",
       "`win(h)` is undefined: the heap 0 is no position of `g`"},
      {"game g(n) where odd(n) { move m: n - 2 }\nlemma t: win([1, 4, 6])",
       "`win([1, 4, 6])` is undefined: the heap 4 is no position of `g`"},
      {"given k\ngame g(n) where n > k { move m: n - 1 }\nlemma t: win(1 & 0)",
       "`win(1 & 0)` is undefined: the heap 0 is no position of `g`"},
  });
}

TEST(Lists, RecurseDownALongListInLinearWorkAndMemory) {
  const Module module = read_module(
      "def total(h: list): if len(h) == 0 then 0 else h[0] + total(tail(h))\n"
      "def last_half(h: list): if len(h) <= 50000 then h else last_half(tail(h))\n"
      "def answer(h: list): total(h) + len(last_half(h))");
  Budget budget(400 * work_per_millisecond, Budget::forever, std::size_t{200} << 20);
  const Values ones = {List(Values(100'000, 1)).boxed()};
  EXPECT_EQ(Evaluator(module).evaluate(module.definitions[2].body, ones, budget), Integer(150'000));
}

TEST(Lists, StopAtLimits) {
  const Module module = read_module(
      "def doubled(h: list, n): if n == 0 then h else doubled(h ++ h, n - 1)\n"
      "def huge: len(doubled([1], 60))\ndef wide: len([2 ^ 100000 + i for i where i < 10 ^ 6])");
  for (const DefinitionId id : {1, 2}) {
    Budget budget(unlimited_work, Budget::forever, std::size_t{20} << 20);
    const auto stop = within_limits([&] { Evaluator(module).evaluate(module.definitions[id].body, {}, budget); }).stop;
    ASSERT_TRUE(stop.has_value());
    EXPECT_EQ(stop->limit(), Limit::Memory);
  }
  EXPECT_THROW(sweep_last("lemma t: len([i for i where even(i)]) == 0"), RuleFault);
}

TEST(Lists, SweepInTheOrderOfCounterexamples) {
  expect_verdicts({
      {"lemma t(h: list): xor(h) == sum(h)", "refuted [1, 1]"},
      {"lemma t(h: int list): sum(h) >= 0", "refuted [-1]"},
      {"lemma t(h: list, i) where i <= len(h): h[i] >= 0", "undefined ([], 0)"},
      {"lemma t(h: list) where len(h) == 3 and min(h) >= 20: xor(h) != 23", "refuted [20, 21, 22]"},
      {"lemma t(h: list) where len(h) >= 3 and min(h) > 10 ^ 6: xor(h) != 0",
       "refuted [1000001, 1000001, 1000001, 1000001]"},
      {"lemma t(h: list) where (forall x in h: x == 1): sum(h) != 100", "refuted " + List(Values(100, 1)).to_string()},
      {"lemma t(h: list): len(h) != 2 or sum(h) != 50", "refuted [25, 25]?"},
      {"def ones(n): [1 for i where i < n]\nlemma t(n): sum(ones(n)) < 40", "refuted 40"},
      {row + "lemma t(n): lose([n, 2]) iff n == 3", "refuted 2"},
  });
  const Sweep sweep = sweep_last("lemma t(h: list): xor(h) == sum(h)");
  ASSERT_EQ(sweep.next_counterexamples.size(), 3U);
  EXPECT_EQ(to_string(sweep.next_counterexamples[0]), "[2, 2]");
  EXPECT_EQ(to_string(sweep.next_counterexamples[1]), "[1, 3]");
  EXPECT_EQ(sweep.checked_up_to, Integer(1));
}

TEST(Lists, ExhaustFiniteRanges) {
  expect_verdicts({
      {"lemma t(h: list) where 1 <= len(h) <= 3 and max(h) <= 5: sum(h) <= 15", "proved"},
      {"lemma t(h: list) where len(h) <= 3 and max(h) <= 5: sum(h) <= 15", "undefined []"},
      {"lemma t(h: list) where 1 <= sum(h) <= 10 and min(h) >= 1: len(h) <= 10", "proved"},
      {"lemma t(h: list) where sum(h) <= 10 and 0 not in h: len(h) <= 9", "refuted " + List(Values(10, 1)).to_string()},
      {"lemma t(s: list, n) where s == [1, 3] and n <= 9: n + sum(s) <= 13", "proved"},
      {"lemma t(h: list) where len(h) <= 2 and (forall i where i < len(h): h[i] <= i): sum(h) <= 1", "proved"},
      {"lemma t(h: list) where sum(h) <= 3: len(h) < 10 ^ 6", "bounded"},
      {"lemma t(h: list) where len(h) <= 1: sum(h) < 10 ^ 9", "bounded"},
  });
}

TEST(Lists, CoverShortAndLongListsBeyondTheShells) {
  const Sweep sweep = sweep_last("lemma t(h: list): xor(h) <= sum(h)", Mode::Fast, cross_check_work);
  const std::vector<ListRange>& ranges = sweep.finding.list_ranges;
  EXPECT_TRUE(sweep.has_instance);
  EXPECT_GE(sweep.checked_up_to, Integer(4));
  ASSERT_GE(ranges.size(), 2U);
  EXPECT_EQ(ranges.front().length, 2U);
  EXPECT_GE(ranges.front().member, 40);
  EXPECT_GE(ranges.back().length, 10U);
  EXPECT_EQ(ranges.back().member, 1);
  // What is reported was tried: a claim that fails only at the far corner of a range is refuted.
  for (const ListRange& range : ranges) {
    const std::string corner = List(Values(range.length, range.member)).to_string();
    const Sweep far = sweep_last("lemma t(h: list): h != " + corner, Mode::Fast, 3 * cross_check_work);
    EXPECT_EQ(to_string(far.finding.counterexample), corner);
  }
  EXPECT_GE(sweep_last("lemma t(h: list) where len(h) == 3: xor(h) <= sum(h)").checked_up_to, Integer(15));
}

TEST(Lists, ExplainThePlay) {
  const std::string ones = "def ones(n): [1 for i where i < n]\n";
  expect_explanations({
      {"lemma t(h: list): sorted(h) == h", "`sorted(h)` is [0, 1], and `h` is [1, 0]"},
      {"lemma t(h: list): forall x in h: 2 * x < 3",
       "`forall x in h: 2 * x < 3` is false; it fails at x = 2; `2 * x` is 4"},
      {row + "lemma t(h: list): lose(h)", "`lose(h)` is false; [1] wins: take(1, 1) to [0]"},
      {row + "lemma t: lose([0, 0, 0, 0, 0, 0, 0, 0, 2])",
       "`lose([0, 0, 0, 0, 0, 0, 0, 0, 2])` is false; [0, 0, 0, 0, 0, 0, 0, 0, 2] wins: 2 -> 0 at index 8 by take(2, "
       "2)"},
      {misere_nim + "const h = [0, 0, 0, 0, 0, 0, 0, 0, 2]\nlemma t: lose(h)",
       "`lose(h)` is false; [0, 0, 0, 0, 0, 0, 0, 0, 2] wins: 2 -> 1 at index 8 by take(1)"},
      {ones + "lemma t: ones(50) == ones(49) ++ [2]",
       "`ones(50)` is [1 (50 times)], and `ones(49) ++ [2]` is [1 (49 times), 2]; the lists first differ at index 49, "
       "where they have 1 and 2"},
      {ones + "lemma t: ones(50) == ones(49)",
       "`ones(50)` is [1 (50 times)], and `ones(49)` is [1 (49 times)]; the lists differ only in their lengths, 50 and "
       "49"},
      {nim + "lemma t: lose([1, 2])",
       "`lose([1, 2])` is false; [1, 2] has the Grundy value 1 xor 2 = 3; [1, 2] wins: take(1) to [1, 1]"},
      {nim + "lemma t(h: list): win(h)", "`win(h)` is false; [] loses: there is no move"},
      {misere_nim + "lemma t: win([2, 2])",
       "`win([2, 2])` is false; [2, 2] loses: take(1) to [1, 2] wins, take(2) to [0, 2] wins, take(1) to [2, 1] wins, "
       "take(2) to [2, 0] wins"},
      {misere_nim + "lemma t: lose(1 & 1)", "`lose(1 & 1)` is false; 1 & 1 wins: take(1) to 0 & 1"},
      {"given k where k >= 2\ngame g(n) { move take(j) where 1 <= j <= k: n - j }\nlemma t(n): win(n) iff odd(n)",
       "`win(n)` is true, and `odd(n)` is false; 2 wins: take(2) to 0"},
  });
}

TEST(Lists, ProbeForFaults) {
  expect_faults({
      {row, ""},
      {"game g(h: list) { move m: tail(h) }",
       "the move `m` is undefined at h = [], where `tail(h)` is undefined: the list must not be empty, and here it is "
       "[]"},
      {"game g(h: list) { move m(d: list) where max(d) == 1 and len(d) == len(h): h - d }",
       "the move `m` is undefined at h = [], d = [], where `max(d)` is undefined: the list must not be empty, and here "
       "it is []"},
      {"game g(h: list) { move m(x, r: list, k) where h == [x] ++ r: [x + k] ++ r }",
       "the move `m` gives infinitely many options at h = [0], as `k` has no bound"},
      {"game g(h: list) { move m(d: list) where len(d) == len(h) and sum(d) >= 1: h + d }",
       "the move `m` gives infinitely many options at h = [0], as `max(d)` has no bound"},
      {"game g(n) { move split(p: list) where sum(p) == n and len(p) >= 2: p }",
       "the move `split` gives infinitely many options at n = 0, as `len(p)` has no bound"},
      {"game g(h: list) { move m(x, r: list) where h == [x] ++ r: r  decreases sum(h) }",
       "`decreases` does not decrease: it goes from 0 to 0 at [0] -> [] by m(0)"},
      {"game g(h: list) { move m(x, r: list) where h == [x] ++ r: r  decreases sum(h), len(h) }", ""},
      {"game g(h: list) { move m(x, r: list) where h == [x] ++ r: r  decreases len(h), max(h) }", ""},
      {"def f(h: list) decreases sum(h): len(h) == 0 or f(tail(h))",
       "`decreases` does not decrease: it goes from 0 to 0 at f([0]) -> f([])"},
      {"def f(h: list) decreases len(h): len(h) == 0 or f(tail(h))", ""},
      {"given k\ndef f(h: list): len(h) <= k or f(sorted(h))", "`f` never ends: f([0]) calls f([0]) again"},
  });
}

TEST(Lists, ProbeParametersThatOnlyDefinednessBounds) {
  expect_faults({
      {"game g(h: list) { move t(i) where h[i] > 0: tail(h) }",
       "the move `t` is undefined at h = [], i = 0, where `h[i]` is undefined: the index is 0, and the list is empty"},
      {"game g(h: list) { move t(d: list) where sum(d) >= 1: h - d }",
       "the move `t` is undefined at h = [], d = [1], where `h - d` is undefined: the lengths must agree, and here "
       "they are 0 and 1"},
      {"const s = [1, 3, 4]\ngame g(n) { move t(i): n - s[i] }",
       "the move `t` is undefined at n = 2, i = 3, where `s[i]` is undefined: the index is 3, and [1, 3, 4] has the "
       "indices 0..2"},
      {"game g(h: list) { move t(i) where i < len(h) and h[i] > 0: tail(h) }", ""},
  });
}

TEST(Lists, NameTheConditionThatARuleLacks) {
  const auto with = [](const std::string& condition) {
    return "rule those values out with " + condition + " to the left of that term";
  };
  for (const auto& [move, expected] : Cases{
           {"t(i) where h[i] > 0: tail(h)", with("`i < len(h)`")},
           {"t(d: list) where sum(d) >= 1: h - d", with("`len(d) == len(h)`")},
           {"t: tail(h)", with("`len(h) >= 1`")},
           {"t where 1 % len(h) == 0: []", with("a condition")},
           {"t(l: list, x, r: list) where h == l + [x] + r: l ++ r",
            "write `++` to join lists; `+` adds two lists of one length, member by member"},
       }) {
    const Module module = read_module("game g(h: list) { move " + move + " }");
    Budget budget(some_work);
    std::string mend;
    try {
      Evaluator(module).probe(module.order.back(), budget);
    } catch (const RuleFault& fault) {
      mend = fault.diagnostic().mend;
    }
    EXPECT_EQ(mend, expected) << move;
  }
}

TEST(Lists, PruneTheListsOfAMove) {
  const Module module = read_module(
      "game split(n) where n >= 1 { move m(p: list) where sum(p) == n and len(p) >= 2: p }\n"
      "game moore(h: list) { move m(d: list) where len(d) == len(h) and 1 <= (count x in d: x >= 1) <= 2: h - d }\n" +
      row);
  Evaluator evaluator(module, Mode::Plain);
  Budget budget(1'000 * work_per_millisecond);
  EXPECT_EQ(evaluator.options(0, {30}, 10'000, budget).size(), 5'603U);  // The partitions of 30, but one.
  EXPECT_EQ(evaluator.options(1, {List(Values(20, 3)).boxed()}, 10'000, budget).size(), 20 * 3 + 190 * 9U);
  Budget linear(100 * work_per_millisecond);
  EXPECT_EQ(evaluator.options(2, {List(Values(100'000, power(10, 30))).boxed()}, 1, linear).size(), 1U);
}

}  // namespace
}  // namespace gameproof::evaluator
