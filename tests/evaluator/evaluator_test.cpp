// The facade, case by case. Each runs in both modes unless it is about speed.
#include "evaluator/evaluator.hpp"

#include <fmt/core.h>
#include <gtest/gtest.h>

#include "core/limited.hpp"
#include "core/trace.hpp"
#include "support/read.hpp"

namespace gameproof::evaluator {
namespace {

using testing::read_module;

constexpr Work some_work = 10 * work_per_millisecond;
constexpr Declaration first_game = {Declaration::Kind::Game, 0};

const std::string halving =
    "game halving(n) where n >= 1 { ends when n == 1  move diminish: n - 1  move halve: ceil(n / 2) }\n";
const std::string squares = "game squares(n) { move take(k) where k >= 1: n - k * k }\n";
const std::string kayles = "game kayles(n) { move knock(i, k) where k in 1..2: i & n - k - i }\n";
const std::string nim =
    "game nim(a, b) { move left(k) where k >= 1: (a - k, b)  move right(k) where k >= 1: (a, b - k) }\n";
const std::string collatz =
    "game collatz(n) where n >= 1 { ends when n == 1  move step: if even(n) then floor(n / 2) else 3 * n + 1 }\n";
const std::string take_three = "game three(n) { move take(k) where 1 <= k <= 3: n - k }\n";

Integer number(const char* text) { return language::read_constant(text); }

Sweep sweep_last(const std::string& text, Mode mode, Work work = some_work, const std::optional<Integer>& up_to = {}) {
  const Module module = read_module(text);
  Budget budget(work);
  return Evaluator(module, mode).sweep(module.claims.size() - 1, up_to, budget);
}

/// "refuted 5"; a question mark follows values that may not be the smallest.
std::string summary(const Sweep& sweep) {
  const Finding& finding = sweep.finding;
  std::string text(to_string(finding.verdict));
  if (!finding.counterexample.empty())
    text += " " + to_string(finding.counterexample) + (finding.is_smallest ? "" : "?");
  return text;
}

void expect_verdicts(const std::vector<std::pair<std::string, std::string>>& cases) {
  for (const auto& [text, expected] : cases) {
    EXPECT_EQ(summary(sweep_last(text, Mode::Plain)), expected) << text;
    EXPECT_EQ(summary(sweep_last(text, Mode::Fast)), expected) << text;
  }
}

TEST(Evaluator, GivesOperatorsTheirMeaning) {
  for (const std::string fact : {
           "floor(-7 / 2) == -4 and ceil(-7 / 2) == -3 and -7 % 3 == 2 and pow(0, 0) == 1 and (-2) ^ 3 == -8",
           "gcd(0, 0) == 0 and gcd(-4, 6) == 2 and -2 divides 4 and not 0 divides 0",
           "isqrt(2 ^ 64 - 1) == 2 ^ 32 - 1",
           "digit(9172016, 1, 10) == 1 and digit(5, 10 ^ 30, 2) == 0 and digit_count(0, 10) == 0",
           "digit_sum(10 ^ 50 - 1, 10) == 450 and digit_count(10 ^ 36, 10) == 37 and ctz(10 ^ 40, 10) == 40",
           "is_power(1, 3) and is_power(3 ^ 50, 3) and not is_power(0, 2) and not is_power(-8, 2)",
           "floor(phi * 10 ^ 30) == 1618033988749894848204586834365 and fib(100) == 354224848179261915075",
           "least_fib(100) == 3 and least_fib(fib(200) + fib(90)) == fib(90) and least_fib(1) == 1",
           "is_prime(2 ^ 61 - 1) and is_prime(2 ^ 64 + 13) and not is_prime(2 ^ 128 + 1) and not is_prime(-7)",
           "not is_prime(3215031751) and not is_prime(3825123056546413051) and not is_prime(318665857834031151167461)",
           "(count p where p < 10000: is_prime(p)) == 1229 and (1, 2) in {(2, 1), (1, 2)}",
       }) {
    expect_verdicts({{"lemma t: " + fact, "proved"}, {"lemma t: not (" + fact + ")", "refuted"}});
  }
  expect_verdicts(
      {{"lemma t: is_prime(2 ^ 127 - 1)", "unknown"}, {"lemma t: is_prime(3317044064679887385961981)", "unknown"}});
}

TEST(Evaluator, MissesNoUndefinedTerm) {
  expect_verdicts({
      {"lemma t(n): 7 % abs(n - 12) >= 0", "undefined 12"},
      {"lemma t(n) where n <= 9: n >= 2 implies ctz(n - 1) < 9", "proved"},
      {"lemma t(n) where 7 % abs(n - 50) >= 0 and n <= 9: true", "undefined 50"},
      {"lemma t(n) where n <= 9 and 7 % abs(n - 50) >= 0: true", "proved"},
      {"lemma t: exists k where k <= 500: 7 % abs(k - 400) >= 0", "undefined"},
      {"lemma t: forall k where k <= 500: 7 % abs(k - 400) < 0", "undefined"},
      {"lemma t: exists k: isqrt(10 ^ 3 - k) >= 0", "bounded"},
      {"lemma t: exists k: isqrt(9 - k) >= 0", "undefined"},
      {"lemma t: exists k: k * k > 1000", "proved"},
      {"lemma t(n) where n <= 3: 0 * ctz(n) + ctz(n) - ctz(n) == 0", "undefined 0"},
      {"def f(n) where n != 7: 1\nlemma t(n): f(n) == 1", "undefined 7"},
      {"def f(n): 1\nlemma t(n: int): f(n) == 1", "undefined -1"},
      {halving + "lemma t(n): win(n) or lose(n)", "undefined 0"},
      {halving + "lemma t: not legal(0 -> 1) and not legal(1 -> 1) and not position(0)", "proved"},
      {collatz + "lemma t: exists n where n >= 1: win(n)", "bounded"},
      {halving + "lemma t: exists n where n >= 1: win(n)", "proved"},
  });
}

TEST(Evaluator, NeverTakesTheEndOfASearchForTheEndOfARange) {
  expect_verdicts({
      {"lemma t: exists k: digit_sum(k, 10) == 200", "unknown"},
      {"lemma t: forall k: digit_sum(k, 10) < 200", "unknown"},
      {"lemma t(n): n < 2 ^ 64", "bounded"},
      {"lemma t(n) where n <= 5: if n == 2 then (exists k: digit_sum(k, 10) == 200) else n < 4", "refuted 4?"},
      {"lemma t: exists a, b: a * b == 391 and digit_sum(a + b, 10) == 4", "proved"},
      {"lemma t: exists a: int, b: a + popcount(b) == -20", "proved"},
      {take_three + "lemma t: lose(10 ^ 100)", "unknown"},
  });
  const Sweep gap = sweep_last("lemma t(n): n != 2 or exists k: digit_sum(k, 10) == 200", Mode::Fast);
  EXPECT_EQ(gap.finding.verdict, Verdict::Bounded);
  EXPECT_TRUE(gap.checked_up_to == 1);
  const Sweep doubted = sweep_last("lemma t(n): n < 3 or exists k: isqrt(10 ^ 6 - k) >= 0", Mode::Fast, some_work, 9);
  EXPECT_TRUE(doubted.checked_up_to == 2 && doubted.finding.range == 2);
  EXPECT_THROW(sweep_last("lemma t: (count k: odd(k)) == 1", Mode::Fast), RuleFault);
}

TEST(Evaluator, ExhaustsFiniteRangesWhereverTheyLie) {
  expect_verdicts({
      {"lemma t(n) where n in 10 ^ 20..10 ^ 20 + 5: n % 10 < 6", "proved"},
      {"lemma t(n) where n in {1, 10 ^ 15, 10 ^ 40}: n % 9 == 1", "proved"},
      {"lemma t(n) where n in {1, 10 ^ 15, 10 ^ 40}: n < 10 ^ 20", "refuted 1" + std::string(40, '0')},
      {"lemma t(n) where is_power(n, 2) and n < 10 ^ 30: popcount(n) == 1", "proved"},
      {"lemma t(d) where d divides 10 ^ 18: d % 3 != 0", "proved"},
      {"lemma t(n) where n % 10 ^ 12 == 7 and n < 10 ^ 14: odd(n)", "proved"},
      {"lemma t(a, b) where (a, b) in {(0, 10 ^ 12), (10 ^ 12, 3)}: a + b >= 10 ^ 12", "proved"},
      {"lemma t(a, b, c) where a <= b <= c <= 9: a + b + c <= 27", "proved"},
      {"lemma t(x: int) where x * x * x + x == 1000001000: x == 1000", "proved"},

      {"game g(a, b) { move m(k) where k >= 1: (a - fib(k), k) }\nlemma t: (count u, v where legal(2, 0 -> u, v): "
       "true) == 3",
       "proved"},
      {"lemma t(k) where fib(k) <= 10 ^ 9: k <= 44", "proved"},
      {kayles + "lemma t(n, g) where n <= 20 and g <= grundy(n): g < 8", "proved"},
      {halving + "lemma t(m) where legal(10 ^ 30 -> m): m >= 5 * 10 ^ 29", "proved"},
      {"lemma t: (count k where k <= 10 ^ 30: k * k * k == 10 ^ 30) == 1", "proved"},
  });
  const Sweep vacuous = sweep_last("lemma t(n) where n < 0: false", Mode::Fast);
  EXPECT_EQ(vacuous.finding.verdict, Verdict::Proved);
  EXPECT_FALSE(vacuous.has_instance);
  const Sweep cut_short = sweep_last("lemma t(n) where n <= 100: n < 90", Mode::Fast, some_work, 50);
  EXPECT_EQ(cut_short.finding.verdict, Verdict::Bounded);
  EXPECT_TRUE(cut_short.is_finite && cut_short.checked_up_to == 50);
}

TEST(Evaluator, ReachesTheValuesThatMeetAWhere) {
  const std::vector<std::pair<std::string, const char*>> least_radii = {
      {"(n) where n >= 10 ^ 6", "10 ^ 6"},
      {"(n) where n % 10007 == 10006", "10006"},
      {"(n) where n * n * n >= 10 ^ 60", "10 ^ 20"},
      {"(a, b) where a == b + 5000", "5000"},
      {"(a, b) where a + b == 10 ^ 20", "5 * 10 ^ 19"},
      {"(a, b) where a + b >= 10 ^ 9", "5 * 10 ^ 8"},
      {"(a: int, b: int) where a - b == 10 ^ 6", "5 * 10 ^ 5"},
      {"(a, b, c) where a + b + c == 2005", "669"},
      {"(a, b, c, d) where a + b + c + d == 10 ^ 5", "25000"},
      {"(a, b, c) where a * b == c and a >= 1000 and b >= 1000", "10 ^ 6"},
      {"(a, b) where a * b == 1000003 * 999983 * 7", "7 * 999983"},
      {"(a, b) where (a + b) % 100003 == 100000", "50000"},
      {"(a, b) where 1009 * a == 1013 * b + 1", "253"},
  };
  for (const auto& [head, radius] : least_radii) {
    for (const Mode mode : {Mode::Plain, Mode::Fast}) {
      const Sweep sweep = sweep_last("lemma t" + head + ": true", mode, cross_check_work);
      EXPECT_TRUE(sweep.has_instance) << head;
      EXPECT_TRUE(sweep.checked_up_to >= number(radius)) << head;
      const Sweep before = sweep_last("lemma t" + head + ": true", mode, cross_check_work, number(radius) - 1);
      EXPECT_FALSE(before.has_instance) << head;
      EXPECT_TRUE(before.checked_up_to == number(radius) - 1) << head;
    }
  }
  EXPECT_TRUE(sweep_last("lemma t(a, b) where (a xor b) == 10 ^ 5: true", Mode::Fast).has_instance);
  expect_verdicts({{"lemma t(a, b, c) where a + b + c == 2005: a != 660", "refuted (660, 672, 673)"}});
}

TEST(Evaluator, ConfirmsARangeWhereFactoringIsTooMuchWork) {
  for (const std::string head : {
           "(a, b) where a * b == 10 ^ 12 + 39",
           "(a, b) where a * b == 500009 * 2000003",
           "(a, b) where a >= 2 and a divides 10 ^ 12 + 39 and b == a",
           "(a, b, c, d) where a * b == 10 ^ 12 + 39 and c * d == 500009 * 2000003",
       }) {
    const Module module = read_module(fmt::format("lemma holds{0}: a + b > 5\nfallacy fails{0}: a + b < 5", head));
    for (const Mode mode : {Mode::Plain, Mode::Fast}) {
      Evaluator evaluator(module, mode);
      for (const ClaimId claim : {0, 1}) {
        Budget little(cross_check_work / 100);
        const Sweep sweep = evaluator.sweep(claim, {}, little);
        EXPECT_EQ(sweep.finding.verdict, Verdict::Bounded) << head;
        EXPECT_TRUE(sweep.checked_up_to >= 1 && !sweep.has_instance) << head;
      }
      if (module.claims[0].variables.size() > 2) continue;
      // With more work, the same evaluator factors the number after all.
      Budget enough(10 * cross_check_work);
      EXPECT_EQ(evaluator.sweep(0, {}, enough).finding.verdict, Verdict::Proved) << head;
      EXPECT_EQ(evaluator.sweep(1, {}, enough).finding.verdict, Verdict::Refuted) << head;
    }
  }
}

TEST(Evaluator, HasAnInstanceOnlyIfTheConfirmedRangeHoldsOne) {
  for (const Mode mode : {Mode::Plain, Mode::Fast}) {
    // The first shell with instances has 10 ^ 12 of them.
    const Sweep unfinished = sweep_last("lemma t(a, b, c) where a >= 10 ^ 6: a + b >= c", mode);
    EXPECT_TRUE(unfinished.checked_up_to == 999'999);
    EXPECT_FALSE(unfinished.has_instance);
    const Sweep too_far = sweep_last(take_three + "lemma t(a, b) where a + b == 10 ^ 12: win(a) or lose(a)", mode);
    EXPECT_TRUE(too_far.finding.verdict == Verdict::Bounded && too_far.checked_up_to == 499'999'999'999);
    EXPECT_FALSE(too_far.has_instance);
    EXPECT_FALSE(sweep_last("lemma t(n) where ctz(n) > 99: true", mode, some_work, 9).has_instance);
    EXPECT_TRUE(sweep_last("lemma t(n): ctz(n) > 99", mode).has_instance);
  }
  EXPECT_EQ(sweep_last("lemma t(n) where n <= 10 ^ 12: n >= 0", Mode::Fast).finding.limit, Limit::Work);
}

TEST(Evaluator, FindsCounterexamplesInOrder) {
  expect_verdicts({
      {"lemma t(x: int): abs(x) < 3", "refuted -3"},
      {"lemma t(a, b): not (a == 0 and b == 90 or a == 70 and b == 3 or a == 70 and b == 2)", "refuted (70, 2)"},
      {halving + "lemma t(n, m) where even(n) and legal(n -> m): lose(m)", "refuted (4, 2)"},
      {kayles + "lemma t(n) where n >= 1: grundy(n) < 8", "refuted 27"},
  });
  const Sweep sweep = sweep_last(halving + "lemma t(n) where n >= 1: win(n) iff even(n)", Mode::Fast);
  EXPECT_TRUE(sweep.next_counterexamples == (std::vector<Values>{{13}, {17}, {21}}));
}

TEST(Evaluator, ConfirmsWideRangesWithTheDefaultWork) {
  const std::string opening = halving + "lemma t";
  for (const std::string claim : {
           "(n) where n >= 2: win(n) iff even(ctz(n - 1))",
           "(n) where n >= 1: grundy(n) <= 2",
           "(n) where n >= 1 and win(n): exists m where legal(n -> m): lose(m)",
           "(n) where n >= 1: exists d where d <= 3: lose(n + d)",
           "(n, m) where n >= 1 and lose(n) and legal(n -> m): win(m)",
       }) {
    const Sweep sweep = sweep_last(opening + claim, Mode::Fast, cross_check_work);
    EXPECT_GE(sweep.checked_up_to.value_or(0).small(), 1'000'000) << claim;
  }
  const Sweep sweep = sweep_last(squares + "lemma t(n): lose(n) implies win(n + 1)", Mode::Fast, cross_check_work);
  EXPECT_GE(sweep.checked_up_to.value_or(0).small(), 100'000);
  EXPECT_EQ(summary(sweep_last(squares + "lemma t(n) where n % 10 == 6: win(n)", Mode::Fast)), "refuted 11356");
}

TEST(Evaluator, SearchesHugePositions) {
  const Module module = read_module(halving + nim + take_three);
  for (const Mode mode : {Mode::Plain, Mode::Fast}) {
    Evaluator evaluator(module, mode);
    Budget budget(5 * some_work);
    const std::vector<Option> moves = evaluator.winning_moves(0, {9172016}, 5, budget).moves;
    ASSERT_EQ(moves.size(), 1);
    EXPECT_EQ(describe_target(moves[0]), "9172015");
    EXPECT_TRUE(evaluator.wins(0, {number("10 ^ 1000 + 1")}, budget));
    EXPECT_FALSE(evaluator.wins(0, {number("2 ^ 999 + 1")}, budget));
    EXPECT_TRUE(evaluator.wins(1, {0, number("10 ^ 1000")}, budget));
    EXPECT_EQ(evaluator.options(1, {number("10 ^ 1000"), 0}, 3, budget).size(), 3);

    Budget little(some_work);
    EXPECT_THROW(evaluator.wins(2, {number("10 ^ 100")}, little), LimitReached);
    Budget narrow(unlimited_work, Budget::forever, 1 << 20);
    EXPECT_THROW(evaluator.wins(2, {number("10 ^ 100")}, narrow), LimitReached);
    EXPECT_FALSE(evaluator.wins(2, {100}, budget));
  }
  expect_verdicts({
      {squares + "lemma t: legal(10 ^ 200 + 5 -> 5) and not legal(10 ^ 200 + 5 -> 6)", "proved"},
      {kayles + "lemma t: legal(10 ^ 50 -> 10 ^ 50 - 9 & 7) and not legal(10 ^ 50 -> 10 ^ 50 - 9 & 6)", "proved"},
      {kayles + "lemma t: win(3 & 4 & 5) and lose(9 & 9) and not legal(7 -> 6)", "proved"},
      {"game g(n) { move m(i, j): i & j & n - 1 - i - j }\nlemma t: legal(9 -> 5 & 1 & 2) and not legal(9 -> 2 & 2 & "
       "2)",
       "proved"},
  });
}

TEST(Evaluator, SaysWhetherItsListOfMovesIsComplete) {
  const Module module = read_module("game g(n) { move take(i, j) where i in {1, 3} and j <= 70: n - i }");
  for (const Mode mode : {Mode::Plain, Mode::Fast}) {
    Evaluator evaluator(module, mode);
    Budget budget;
    for (const std::size_t most : {0, 1, 3}) {
      const MoveList list = evaluator.winning_moves(0, {101}, most, budget);
      EXPECT_EQ(list.moves.size(), std::min<std::size_t>(most, 2));
      EXPECT_EQ(list.is_complete, most == 3);
    }
    EXPECT_TRUE(evaluator.winning_moves(0, {100}, 1, budget).is_complete);
  }
}

TEST(Evaluator, BlamesEndlessPlayForTheMemoryOfATable) {
  const Module module = read_module("game up(n) { move a: n + 1 }\n" + take_three);
  const auto reason = [](const auto& step) {
    Budget narrow(unlimited_work, Budget::forever, 4 << 20);
    const auto stop = within_limits([&] { step(narrow); }).stop;
    return stop && stop->limit() == Limit::Memory ? std::string(stop->what()) : "";
  };
  for (const Mode mode : {Mode::Plain, Mode::Fast}) {
    Evaluator evaluator(module, mode);
    const std::string endless = reason([&](Budget& budget) { evaluator.table({.last = {5}}, budget); });
    EXPECT_TRUE(endless.starts_with("one play in `up` went on for")) << endless;
    const std::string long_play = reason([&](Budget& budget) { evaluator.wins(1, {number("10 ^ 100")}, budget); });
    EXPECT_TRUE(long_play.starts_with("the search needs")) << long_play;
  }
}

class Results final : public Trace {
 public:
  bool wants_queries() const override { return false; }
  void record(const TraceEvent& event) override { lines.push_back(event.path.back() + ": " + event.result); }

  std::vector<std::string> lines;
};

TEST(Evaluator, TracesHowATableIsFilled) {
  const Module module = read_module(take_three + "game root(n) where n >= 1 { move m where n > 1: isqrt(n) }");
  Results results;
  gameproof::Run run;
  run.set_trace(&results);
  Budget budget(unlimited_work, Budget::forever, default_memory_limit(), &run);
  for (const GameId game : {0, 1}) Evaluator(module).table({.game = game, .last = {99}}, budget);
  EXPECT_EQ(results.lines,
            (std::vector<std::string>{"table of `three` up to 99: outcomes of one heap, 64 at a time",
                                      "table of `root` up to 99: no fast method fits: move `m`: its target is "
                                      "neither the heap less a fixed amount, nor the heap divided by a constant",
                                      "fill the table cell by cell: done"}));
}

TEST(Evaluator, PlaysMovesWhoseParametersHaveNoPlainBound) {
  expect_verdicts({
      {"game g(n) { move m(k) where k >= 1 and n >= 1: max(n - k, 0) }\nlemma t: grundy(9) == 9", "proved"},
      {"game g(n) { move m(j): n - 2 ^ j }\nlemma t(n) where n <= 60: lose(n) iff n % 3 == 0", "proved"},
      {"game g(n: int) where n >= -5 { move m(k: int) where k < 0: n + k }\nlemma t: grundy(2) == 7", "proved"},
      {"game g(n) where n <= 100 { move m(k) where k in 1..10: n + k }\nlemma t: lose(1) and win(0)", "proved"},
      {"game g(n) { move m(k) where n >= 1 and digit_sum(k, 10) + 9 * digit_count(k, 10) < 5: 0 }\nlemma t: win(1)",
       "proved"},
      {"game g(a, b) { move m(k) where a > 0 and digit_sum(k, 10) == 99: (0, k) }\nlemma t: win(1, 0)", "unknown"},
  });
}

/// Values of `k` whose target is no position are left out, although `f` might be undefined there.
TEST(Evaluator, ProvesNothingFromRulesThatMayBeUndefinedFarOut) {
  const Module module = read_module(
      "def f(k): k == 1 or (k > 1 and even(k) and f(floor(k / 2)))\n"
      "game g(n) { move m(k) where f(k): n - k }\nlemma t: lose(9)");
  Evaluator evaluator(module);
  Budget budget(some_work);
  EXPECT_EQ(summary(evaluator.sweep(0, std::nullopt, budget)), "bounded");
  evaluator.assume_well_formed(first_game);
  EXPECT_EQ(summary(evaluator.sweep(0, std::nullopt, budget)), "proved");
}

TEST(Evaluator, CutsOffOnlyInSoundGames) {
  const Module module = read_module("game g(n) { move down where n > 0: 0  move up where n > 0: n + 1 }");
  Evaluator evaluator(module);
  Budget little(some_work);
  EXPECT_THROW(evaluator.wins(0, {1}, little), LimitReached);
  evaluator.assume_well_formed(first_game);
  Budget budget(some_work);
  EXPECT_TRUE(evaluator.wins(0, {1}, budget));
}

TEST(Evaluator, ShowsFaultsInRules) {
  const std::vector<std::pair<std::string, std::string>> cases = {
      {"game g(n) where n <= 9 { move down: n - 2\n move up: n + 1 }", "from 0, up to 1, up to 2, down to 0"},
      {"game g(n) where n >= 1 { move down: n - 1\n move halve: ceil(n / 2) }", "from 1, halve to 1"},
      {"game g(n) where n >= 1 {\n move take(d) where n % d == 0: n - d }", "undefined at n = 1, d = 0"},
      {"game g(a, b) {\n move m: (a - 1, 7 % (b + a)) }", "undefined at a = 0, b = 0"},
      {"game g(n) {\n ends when ctz(n) == 3  move m: n - 1 }", "undefined at n = 0"},
      {"game g(a, b) {\n move reset(k) where a >= 1 and odd(k): (a - 1, k) }",
       "infinitely many options at a = 1, b = 0"},
      {"\ndef f(n): if n == 3 then f(4) else if n == 4 then f(3) else 0", "f(3) calls f(3)"},
  };
  for (const auto& [text, expected] : cases) {
    const Module module = read_module(text);
    for (const Mode mode : {Mode::Plain, Mode::Fast}) {
      Budget budget(some_work);
      try {
        Evaluator(module, mode).probe(module.order[0], budget);
        ADD_FAILURE() << text;
      } catch (const RuleFault& fault) {
        EXPECT_NE(fault.diagnostic().cause.find(expected), std::string::npos) << fault.what();
        EXPECT_EQ(fault.diagnostic().span.line, 2) << text;
      }
    }
  }
}

TEST(Evaluator, WarnsOfDeadEnds) {
  const Module module = read_module("game g(n) { ends when n == 0  move m: n - 2 }\n" + halving);
  Evaluator evaluator(module);
  Budget budget(some_work);
  const std::vector<Diagnostic> warnings = evaluator.probe(first_game, budget);
  ASSERT_EQ(warnings.size(), 1);
  EXPECT_NE(warnings[0].cause.find("n = 1"), std::string::npos);
  EXPECT_TRUE(evaluator.probe({Declaration::Kind::Game, 1}, budget).empty());
}

TEST(Evaluator, FollowsLongChainsWithoutTheMachinesStack) {
  std::string chain = "def f0(n): n\n";
  for (int i = 1; i <= 5000; ++i) chain += "def f" + std::to_string(i) + "(n): f" + std::to_string(i - 1) + "(n) + 1\n";
  for (const std::string& text : std::vector<std::string>{
           chain + "lemma t(n) where n <= 50: f5000(n) == n + 5000",
           "def f(n): if n == 0 then 0 else 2 + f(n - 1)\nlemma t(n) where n in 200000..200500: f(n) == 2 * n",
           "def f(n): if n < 2 then n else f(n - 1) + f(n - 2)\nlemma t(n) where n <= 300: f(n) == fib(n)",
           "def f(n): n == 0 or exists k where k + 1 == n: f(k)\nlemma t: f(30000)",
           "game g(n) where n <= 200000 { move up: n + 1 }\nlemma t: lose(0)",
       }) {
    EXPECT_EQ(summary(sweep_last(text, Mode::Fast, 100 * some_work)), "proved") << text.substr(text.size() - 50);
  }
}

TEST(Evaluator, HoldsARecursionWithLongNumbersToTheMemoryLimit) {
  // 12 MB of numbers wait on the way down, or are remembered on the way up.
  for (const std::string step : {"min(2 ^ 100000 + n, f(n - 1))", "f(n - 1) + 2 ^ 100000"}) {
    const Module module = read_module("def f(n): if n == 0 then 1 else " + step + "\nlemma t: f(1000) > 0");
    Evaluator evaluator(module);
    Budget narrow(unlimited_work, Budget::forever, 4 << 20);
    EXPECT_THROW(evaluator.replay(0, {}, narrow), LimitReached) << step;
    Budget wide(unlimited_work, Budget::forever, 64 << 20);
    EXPECT_EQ(evaluator.replay(0, {}, wide), Instance::Holds) << step;
  }
}

TEST(Evaluator, RunsAutomata) {
  expect_verdicts({
      {"automaton evil(n) { base 2  state 0 = true: 0 -> 0, 1 -> 1  state 1 = false: 0 -> 1, 1 -> 0 }\n"
       "lemma t(n) where n <= 300 or n == 2 ^ 70 + 1: evil(n) iff even(popcount(n))",
       "proved"},
      {"automaton single(n) { base fibonacci  state 0 = false: 0 -> 0, 1 -> 1  state 1 = true: 0 -> 1 }\n"
       "lemma t(n) where n in 1..300: single(n) iff least_fib(n) == n",
       "proved"},
      {"automaton two(n) { base recurrence(3, -1)  state 0 = false: 0 -> 0, 2 -> 1  state 1 = true: 0 -> 1 }\n"
       "lemma t(n) where n <= 300: two(n) iff n in {2, 8, 22, 58, 152}",
       "proved"},
  });
}

TEST(Evaluator, ExplainsFailures) {
  using Lines = std::vector<std::string>;
  const Module module = read_module(halving + "lemma a(n): win(n) iff even(n)\nlemma b: win(3)\n" + kayles +
                                    "lemma c(n): forall m where m < n: grundy(m & 1) < 3");
  Evaluator evaluator(module);
  Budget budget;
  EXPECT_EQ(evaluator.explain(0, {5}, budget),
            (Lines{"`win(n)` is true, and `even(n)` is false", "5 wins: halve to 3"}));
  EXPECT_EQ(evaluator.explain(0, {0}, budget), Lines{"`win(n)` is undefined: 0 is no position of `halving`"});
  EXPECT_EQ(evaluator.explain(1, {}, budget).back(), "3 loses: diminish to 2 wins, halve to 2 wins");
  const Lines lines = evaluator.explain(2, {9}, budget);
  EXPECT_EQ(lines.at(1), "it fails at m = 2");
  EXPECT_EQ(lines.back(), "2 & 1 has the Grundy value 2 xor 1 = 3");
}

class AllWin final : public Oracle {
  std::optional<Integer> value(GameId /*game*/, ValueKind /*kind*/, const Values& /*position*/) override { return 1; }
};

class ClosedFormOfHalving final : public Oracle {
  std::optional<Integer> value(GameId /*game*/, ValueKind /*kind*/, const Values& position) override {
    return multiplicity(position[0] - 1, 2) % 2 == 0 ? 1 : 0;
  }
};

TEST(Evaluator, CountsWorkByTheLengthOfNumbers) {
  const Module module = read_module(halving + "def doubled(j): 2 ^ j\ndef same(a, b): a == b");
  const Integer huge = power(10, 1'000'000) + 1;
  const Work length = huge.bit_length() / 64;
  const auto work_for = [&](DefinitionId definition, const Values& values) {
    Budget budget;
    Evaluator(module).evaluate(module.definitions[definition].body, values, budget);
    return budget.spent();
  };
  EXPECT_GE(work_for(0, {huge.bit_length()}), 10 * length);
  EXPECT_GE(work_for(1, {huge, huge + 1}), length);

  Budget budget(some_work);
  ClosedFormOfHalving oracle;
  const MoveList list = Evaluator(module).winning_moves(0, {huge}, 5, budget, &oracle);
  ASSERT_EQ(list.moves.size(), 1);
  EXPECT_TRUE(list.is_complete && list.moves[0].parts[0][0] == ceil_divide(huge, 2));
}

TEST(Evaluator, KeepsNothingThatAnOracleSaid) {
  const Module module = read_module(take_three + "def f(n): if n == 0 then win(4) else f(n - 1)\nlemma t(n): f(n)");
  Evaluator evaluator(module);
  Budget budget;
  AllWin oracle;
  EXPECT_EQ(evaluator.replay(0, {3}, budget, &oracle), Instance::Holds);
  EXPECT_EQ(evaluator.replay(0, {3}, budget), Instance::Fails);
  EXPECT_EQ(evaluator.replay(0, {-3}, budget), Instance::Excluded);
}

}  // namespace
}  // namespace gameproof::evaluator
