// Verdicts on claims, and what a proved solution is good for.
#include <gtest/gtest.h>

#include <algorithm>
#include <iterator>

#include "automata/verdicts.hpp"

namespace gameproof::automata {
namespace {

using testing::Case;
using testing::Decided;
using testing::expect_verdicts;

const std::string nim = R"(game nim(a, b, c) {
  move first(k) where k >= 1: (a - k, b, c)
  move second(k) where k >= 1: (a, b - k, c)
  move third(k) where k >= 1: (a, b, c - k)
})";
const std::string wythoff = R"(game wythoff(a, b) {
  move left(k) where k >= 1: (a - k, b)
  move right(k) where k >= 1: (a, b - k)
  move both(k) where k >= 1: (a - k, b - k)
}
theorem golden(a, b) where a <= b: lose(a, b) iff a == floor(phi * (b - a)))";
const std::string take_3 = "game take(n) { move take(k) where 1 <= k <= 3: n - k }";
const std::string mark = "game mark(n) { ends when n == 0  move less: n - 1  move halve: floor(n / 2) }";

TEST(Decider, Arithmetic) {
  expect_verdicts({
      {"lemma a(n) where n >= 8: exists x, y: n == 3 * x + 5 * y", "proved"},
      {"lemma a(n) where n >= 5: exists x, y: n == 3 * x + 5 * y", "refuted 7"},
      {"lemma a(x: int): floor(x / 3) * 3 + x % 3 == x and ceil(x / 3) == -floor(-x / 3)", "proved"},
      {"lemma a(x: int): x > -1000000007", "refuted -1000000007"},
      {"lemma a(x: int, y: int): abs(x) + abs(y) < 4", "refuted (-2, -2)"},
      {"lemma a(a, b): a + 2 * b != 30", "refuted (10, 10)"},
      {"lemma a(n, k) where 1 <= k <= 6: n == k * floor(n / k) + n % k", "proved"},
      {"lemma a(n): n < 10 ^ 1000", "refuted " + power(10, 1000).to_string()},
      {"lemma a(n): n % 2 ^ 64 == n", "refuted 18446744073709551616"},
      {"lemma a(n): (10 ^ 30 * n + 5) % 10 ^ 30 == 5", "proved"},
      {"lemma a(a, b): (a, b - 2) not in {(7, -1), (5, 9)}", "refuted (7, 1)"},
      {"lemma a(n): not (0 divides n) and (-3 divides n iff n % 3 == 0)", "proved"},
  });
}

TEST(Decider, UndefinedIsNeitherTrueNorFalse) {
  expect_verdicts({
      {"lemma a(n): ctz(n) >= 0", "undefined 0"},
      {"lemma a(n): n >= 1 implies ctz(n) >= 0", "proved"},
      {"lemma a(n): ctz(n) >= 0 or n == 0", "undefined 0"},
      {"lemma a(n) where ctz(n) < 0: false", "undefined 0"},
      {"lemma a(n): (9 - n) xor 1 >= 0", "undefined 10"},
      {"lemma a(n): n != 3 and (9 - n) xor 1 >= 0", "refuted 3"},
      {"lemma a(n) where n <= 20: 7 % abs(n - 12) >= 0", "undefined 12"},
      {"lemma a: exists n: n == 1 or ctz(n) > 0", "undefined"},
      {"lemma a(j): 2 ^ (j - 1) >= 0", "undefined 0"},
      {"def f(n) where n != 6: n  lemma a(n): f(2 * n) >= 0", "undefined 3"},
      {"def f(n): 1  lemma a(n): f(4 - n) == 1", "undefined 5"},
  });
}

TEST(Decider, Digits) {
  expect_verdicts({
      {"lemma a(a, b): a + b == (a xor b) + 2 * bit_and(a, b) and a + b == bit_or(a, b) + bit_and(a, b)", "proved"},
      {"lemma a(n): digit_sum(n, 10) % 9 == n % 9", "proved"},
      {"lemma a(n): digit_sum(n, 8) % 7 == n % 7 and digit_sum(n, 4) % 3 == n % 3 and n xor n == 0", "proved"},
      {"lemma a(n): popcount(n) < 70", "refuted " + (power(2, 70) - 1).to_string()},
      {"lemma a(n) where n >= 1: 2 ^ (bit_length(n) - 1) <= n < 2 ^ bit_length(n)", "proved"},
      {"lemma a(n) where n >= 1: ctz(n, 4) % 2 == floor(ctz(n) / 2) % 2", "proved"},
      {"lemma a(a, b) where a >= 1 and b >= 1 and ctz(a) < ctz(b): ctz(a + b) == ctz(a)", "proved"},
      {"lemma a(n): digit(n, 100, 2) == 0", "refuted " + power(2, 100).to_string()},
      {"lemma a(a, b, j): digit(a xor b, j, 2) == (digit(a, j, 2) + digit(b, j, 2)) % 2", "proved"},
      {"lemma a(j): 2 ^ (2 * j + 1) % 3 == 2", "proved"},
      {"lemma a(j): 3 ^ j % 7 != 5", "refuted 5"},
      {"const b = 10  def nines(j): b ^ j - 1  lemma a(i): 11 divides nines(2 * i)", "proved"},
      {"lemma a(j) where j <= 9: 2 ^ j + 3 ^ j != 11 * j + 53", "refuted 4"},
      {"lemma a(n): is_power(n, 3) iff exists j: n == 3 ^ j", "proved"},
      {"lemma a(n) where n >= 1: floor(phi * floor(phi * n)) == floor(phi * n) + n - 1", "proved"},
      {"lemma a(n) where n >= 1: least_fib(n) < 100", "refuted 144"},
      {"automaton odd_ones(n) { base 4  state 0 = false: 0 -> 0, 1 -> 1, 2 -> 1, 3 -> 0"
       "  state 1 = true: 0 -> 1, 1 -> 0, 2 -> 0, 3 -> 1 }  lemma a(n): odd_ones(n) iff odd(popcount(n))",
       "proved"},
  });
}

TEST(Decider, LargeDivisorsAndPowersAsDivisors) {
  const Integer far = power(10, 30);
  expect_verdicts({
      {"lemma a(n): floor(n / 2 ^ 64) == 0 iff n < 2 ^ 64", "proved"},
      {"lemma a(n): floor(n / 2 ^ 70) % 2 == digit(n, 70, 2)", "proved"},
      {"lemma a(n): even(floor(n / 10 ^ 9)) iff even(digit(n, 9, 10))", "proved"},
      {"lemma a(n): floor((10 ^ 20 * n + 7) / 10 ^ 20) == n", "proved"},
      {"lemma a(n): floor(n / 2 ^ 64) % 4 != 3", "refuted " + (3 * power(2, 64)).to_string()},
      {"lemma a(n): ceil(n / 10 ^ 30) <= 2", "refuted " + (2 * far + 1).to_string()},
      {"lemma a(n) where n >= 5: floor((n - 5) / 10 ^ 30) < 2", "refuted " + (2 * far + 5).to_string()},
      {"lemma a(n): floor((n - 5) / 10 ^ 30) >= 0", "refuted 0"},
      {"lemma a(n): n != 10 ^ 30 * (n % 2) + 5", "refuted " + (far + 5).to_string()},
      {"lemma a(n, j): odd(floor(n / 2 ^ j)) iff digit(n, j, 2) == 1", "proved"},
      {"lemma a(n, j) where n >= 1: 3 ^ j divides n iff j <= ctz(n, 3)", "proved"},
      {"lemma a(n, j): ceil(n / 2 ^ j) <= 1 iff n <= 2 ^ j", "proved"},
      {"lemma a(n) where n >= 1: floor(n / 10 ^ (digit_count(n, 10) - 1)) in 1..9", "proved"},
      {"lemma a(n) where n >= 1: n % 2 ^ (ctz(n) + 1) < 2 ^ 70", "refuted " + power(2, 70).to_string()},
      // All three are false, which the last digits of the dividend would not show.
      {"lemma a(n, j): n % (2 ^ j + 1) == 0", "unknown"},
      {"lemma a(n, j): (-n - 1) % 2 ^ j == 0", "unknown"},
      {"lemma a(x: int): floor(x / 2 ^ 64) >= 0", "unknown"},
  });
}

TEST(Decider, ExponentsInChoicesAndInFib) {
  expect_verdicts({
      {"lemma a(a, b) where a >= 1 and b >= 1: ctz(bit_or(a, b)) == min(ctz(a), ctz(b))", "proved"},
      {"lemma a(n) where n >= 1: 2 ^ max(ctz(n), ctz(n + 2)) != 2 ^ 70", "refuted " + (power(2, 70) - 2).to_string()},
      {"lemma a(i) where i >= 3: fib(i + 3) == 4 * fib(i) + fib(i - 3)", "proved"},
      {"lemma a(i): even(fib(i)) iff i % 3 == 0", "proved"},
      {"lemma a(n) where n >= 1: least_fib(n) == n iff exists i: n == fib(i)", "proved"},
      {"lemma a(i): fib(i) < 10 ^ 30", "refuted 146"},
      {"lemma a(i): fib(i - 1) >= 0", "undefined 0"},
      {"lemma a(n, i) where i <= 6: (n xor fib(i)) xor fib(i) == n", "proved"},
  });
}

TEST(Decider, OrdersExponentsAmongOtherVariables) {
  // The shortest digits that refute it have n = 1000.
  const Decided beyond("lemma a(n, j): not (n == 1000 and j == 2) and not (n == 500 and 2 ^ j >= 2 ^ 30)");
  EXPECT_EQ(beyond.summaries(), "refuted (500, 30)");
  EXPECT_TRUE(beyond.findings[0].is_smallest);
  // The least n needs an exponent that is greater than either value of (5, 2).
  const Decided within("lemma a(n, j): not (n == 5 and j == 2) and not (n == 1 and 2 ^ j >= 2 ^ 30)");
  EXPECT_EQ(within.summaries(), "refuted (5, 2)");
  EXPECT_FALSE(within.findings[0].is_smallest);
}

TEST(Decider, RecursiveDefs) {
  expect_verdicts({
      {"def f(n): n != 0 and (if even(n) then f(floor(n / 2)) else not f(n - 1))"
       "lemma a(n): f(n) iff odd(popcount(n))  lemma b(n): f(n) iff f(n + 6)",
       "proved; refuted 4"},
      {"def f(a, b): if a + b == 0 then 0 else (a + b) % 2 + 2 * f(floor(a / 2), floor(b / 2))"
       "lemma a(a, b): f(a, b) == a xor b",
       "proved"},
      {"def f(n): if n == 0 then 0 else n % 3 + f(floor(n / 3))  lemma a(n): even(f(n) + n)  lemma b(n): f(n) < 5",
       "proved; refuted 17"},
      {"def f(n, room): room == 0 or (even(n) and f(floor(n / 2), room - 1))  lemma a(n) where f(n, 50): n == 0",
       "refuted " + power(2, 50).to_string()},
      // The short words suggest an automaton that the equation refutes.
      {"def f(n): n == 1000 or (n > 0 and f(floor(n / 2)))  lemma a(n): not f(n)", "refuted 1000"},
      {"def f(n): n == 3 or f(n - 1)  lemma a(n): f(n)", "undefined 0"},
  });
}

TEST(Decider, ARecursiveDefMayHaveAnAutomatonOnlyWhereItIsReached) {
  // The parity of the number of doublings that take p beyond m. It is automatic only for a few p, such as powers of 2.
  const std::string f = "def f(m, p) where p >= 1 decreases m - p: p <= m and not f(m, 2 * p)  ";
  expect_verdicts({
      {f + "lemma a(m, p) where is_power(p, 2) and p <= m: f(m, p) iff even(bit_length(m) + bit_length(p))"
           "lemma b(m, p) where is_power(p, 2): f(m, 3 * p) implies 3 * p <= m and not f(2 * m, 3 * p)"
           "lemma c(m) where m >= 1: f(m, 2 ^ ctz(m)) implies m != 2 ^ 41 + 2 ^ 21",
       "proved; proved; refuted " + (power(2, 41) + power(2, 21)).to_string()},
  });
}

TEST(Decider, ARecursiveDefHasNoValueWhereItsEquationHasNone) {
  const std::string f = "def f(n): if n == 3 then f(1) else even(ctz(n))  ";
  const std::string g = "def g(n) where n != 5: if n == 0 then 0 else n % 2 + g(floor(n / 2))  ";
  expect_verdicts({
      {f + "lemma a(n): f(n) or not f(n)", "undefined 0"},
      {f + "lemma a(n) where odd(n): f(n) and not f(2 * n)", "proved"},
      {f + "def x(n): abs((n xor 1234567) - 4000000)"
           "lemma a(n): x(n) != 0 and (odd(x(n)) implies f(x(n)) and not f(2 * x(n)))",
       "refuted 3137415"},
      {g + "lemma a(n) where n >= 6: g(n) >= 0", "undefined 10"},
      {g + "lemma a(n) where n >= 6: even(g(n) + popcount(n))", "undefined 10"},
      {"game g(n) where n >= 2 { move take: n - 1 }  lemma a(n): lose(n) iff even(n)", "undefined 0"},
  });
}

TEST(Decider, SaysWhatIsOutsideTheLogic) {
  for (const auto& [text, reason] : std::vector<Case>{
           {"lemma a(a, b): a * b >= 0", "product"},
           {"lemma a(n) where n >= 1: least_fib(n) xor n >= 0", "mixes"},
           {"lemma a(n): popcount(n) <= n", "`popcount`"},
           {"lemma a(n): isqrt(n) <= n", "`isqrt`"},
           {wythoff + "lemma a(a, b): lose(a, b) implies a xor b != 7", "does not mix"},
           {"game g(n) { move square(k) where k >= 1: n - k * k } lemma a: lose(0)", "the move `square`"},
           {take_3 + "lemma a(n): win(n) iff win(n + 4)", "losing positions of `take`"},
       }) {
    const Finding finding = Decided(text).findings.back();
    EXPECT_EQ(finding.verdict, Verdict::Unknown) << text;
    EXPECT_NE(finding.reason.find(reason), std::string::npos) << finding.reason;
  }
}

TEST(Decider, Solutions) {
  expect_verdicts({
      {nim + "lemma a(a, b, c): grundy(a, b, c) == a xor b xor c  lemma b(a, b): lose(a, b, a + b)",
       "proved; refuted (1, 1)"},
      {nim + "game m = nim with { misere }"
             "lemma a(a, b, c): lose(a, b, c) iff a xor b xor c == (if max(a, b, c) <= 1 then 1 else 0)",
       "proved"},
      {wythoff + "lemma a(a): exists b: lose(b, a)  lemma b(a, b) where lose(a, b): b <= a + 3",
       "proved; proved; refuted (6, 10)"},
      {take_3 +
           "lemma a(k): lose(4 * k) and (forall r where 1 <= r <= 3: win(4 * k + r))  lemma b(n): win(n - 1) or true",
       "proved; undefined 0"},
      {take_3 + "lemma a(n): lose(n) iff n % 4 == 0  lemma b(n): lose(n) implies even(digit_sum(n, 3))",
       "proved; proved"},
      {take_3 + "lemma a(n): grundy(n) == n % 4  lemma b(n): lose(n & n + 4) and legal(n + 2 -> n)", "proved; proved"},
      {mark +
           "lemma a(n) where n >= 1: lose(n) iff odd(ctz(n))"
           "lemma b(n) where n >= 1: grundy(n) == 1 iff even(ctz(n)) and odd(popcount(n))  lemma c(n): grundy(n) <= 1",
       "proved; proved; refuted 3"},
      // The game is solved while the def is still being guessed.
      {take_3 + "def f(n): (n > 0 and f(floor(n / 2))) or (n > 9 and lose(n))  "
                "lemma a(n): (lose(n) iff n % 4 == 0) and (f(n) or n != 5000) and not f(n + 9)",
       "refuted 3"},
      {"game g(n) { move take(j): n - 2 ^ j }  lemma a(n): lose(n) iff n % 3 == 0", "proved"},
      {"game g(x: int) where x <= 5 { move up(k) where k in {1, 2}: x + k }"
       "lemma a(x: int) where x <= 5: lose(x) iff x % 3 == 2",
       "proved"},
      {"game lasker(n) { move take(k) where k >= 1: n - k  move split(i) where 1 <= i < n: i & n - i }"
       "lemma a(n) where n >= 1: grundy(n) == (if n % 4 == 0 then n - 1 else if n % 4 == 3 then n + 1 else n)"
       "lemma b(n): legal(n + 5 -> n + 3 & 2) and win(n + 1)",
       "proved; proved"},
  });
}

TEST(Decider, ASolutionThatBreaksTheEquationProvesNothing) {
  for (const auto& [text, position] : std::vector<Case>{
           {"game g(n) { move take(k) where 1 <= k <= 3: n - k  move jump where n == 10 ^ 20: 0 }"
            "lemma a(n): lose(n) iff n % 4 == 0",
            power(10, 20).to_string()},
           {take_3 + "lemma a(n): lose(n) iff n % 4 == 1", "0"},
           {take_3 + "game m = take with { misere }  lemma a(n): lose(n) iff n % 4 == 0", "0"},
           {take_3 + "game e = take with { ends when n == 9 }  lemma a(n): lose(n) iff n % 4 == 0", "9"},
           {take_3 + "lemma a(n): grundy(n) == n % 5", "4"},
           {take_3 + "lemma a(n): grundy(n) == n", "4"},
           {nim + "lemma a(a, b, c): grundy(a, b, c) == a + b + c", "(0, 1, 1)"},
           {"game g(n) { move knock(i): i & n - 1 - i }  lemma a(n): grundy(n) == n % 3", "2"},
       }) {
    Decided decided(text);
    EXPECT_EQ(decided.summaries(), "unknown") << text;
    EXPECT_EQ(to_string(decided.decider.broken_position().value_or(Values{})), position) << text;
    EXPECT_EQ(decided.decider.broken_game(), decided.module.games.size() - 1);
    EXPECT_NE(decided.findings[0].reason.find("need not be a counterexample"), std::string::npos);
    EXPECT_EQ(decided.decider.outcome(decided.module.games.size() - 1, {0}), std::nullopt);
  }
}

TEST(Decider, UsesAndNamesTheFactsThatStateASolution) {
  const Module module =
      testing::read_module(take_3 +
                           "lemma other(n): n >= 0  lemma solved(n): lose(n) iff n % 4 == 0"
                           "  lemma right(n): win(2 * n + 1)  lemma wrong(n): lose(n) iff n % 8 == 0");
  for (const auto& [claim, verdict] : {std::pair{2, "proved"}, std::pair{3, "refuted 4"}}) {
    testing::NoHints hints;
    Budget budget;
    const Finding finding = Decider(module, hints).decide(claim, {0, 1}, budget);
    EXPECT_EQ(testing::summary(finding), verdict);
    EXPECT_EQ(finding.lemmas, std::vector<ClaimId>{1});
  }
}

TEST(Decider, HintsAreCheckedNotTrusted) {
  struct Liar : testing::NoHints {
    std::optional<Integer> value(GameId /*game*/, ValueKind /*kind*/, const Values& /*position*/) override { return 1; }
  } liar;
  const Module module = testing::read_module(take_3 + "lemma a(n) where n >= 5: lose(n) iff n % 4 == 0");
  Budget budget;
  EXPECT_EQ(Decider(module, liar).decide(0, {}, budget).verdict, Verdict::Unknown);
}

TEST(Decider, NamesTheEffortWhereOneStepRanOutOfWork) {
  const Module module =
      testing::read_module(take_3 +
                           "lemma costly(n): lose(n) iff n % 4 == 0 and floor(n / 100003) >= n % 999 - 999"
                           "  lemma next(n): win(2 * n + 1)  lemma gap(n) where n >= 5: lose(n) iff n % 4 == 0");
  for (const auto& [claim, facts] : {std::pair<ClaimId, std::vector<ClaimId>>{1, {0}}, {2, {}}}) {
    testing::NoHints hints;
    Budget budget(30 * work_per_millisecond);
    const Finding finding = Decider(module, hints).decide(claim, facts, budget);
    EXPECT_GT(budget.remaining(), 0U);
    EXPECT_EQ(finding.limit, Limit::Work);
    EXPECT_NE(finding.reason.find("--effort"), std::string::npos) << finding.reason;
  }
}

TEST(Decider, SaysWhenItPassedOverFacts) {
  std::string text = take_3 + "lemma solved(n): lose(n) iff n % 4 == 0";
  std::vector<ClaimId> facts = {0};
  for (; facts.size() < 50; facts.push_back(facts.size()))
    text += "  lemma f" + std::to_string(facts.size()) + ": lose(0)";
  const Module module = testing::read_module(text + "  lemma last(n): win(2 * n + 1)");
  testing::NoHints hints;
  Budget budget;
  EXPECT_NE(Decider(module, hints).decide(50, facts, budget).reason.find("last 48 claims"), std::string::npos);
}

TEST(Decider, KeepsToItsBudgetAndStaysUsable) {
  const Module module = testing::read_module(wythoff + "lemma heavy(n): floor(n / 1000003) != 77 + n % 999");
  testing::NoHints hints;
  Decider decider(module, hints);
  for (Work work = 1000; work < 500'000; work *= 2) {
    Budget little(work);
    EXPECT_NE(decider.decide(0, {}, little).reason.find("work"), std::string::npos);
  }
  Budget small(unlimited_work, 1e8, 1 << 20);
  EXPECT_NE(decider.decide(1, {}, small).reason.find("--memory"), std::string::npos);
  Budget enough;
  EXPECT_EQ(decider.decide(0, {}, enough).verdict, Verdict::Proved);
}

TEST(Decider, PlaysHugePositions) {
  Budget budget;
  const Integer a = power(10, 1000) + 1;
  const Integer b = power(7, 1100);
  Decided xors(nim + "lemma a(a, b, c): grundy(a, b, c) == a xor b xor c");
  EXPECT_EQ(xors.decider.grundy(0, {a, b, 5}), bit_xor(bit_xor(a, b), 5));
  EXPECT_EQ(xors.decider.outcome(0, {a, b, bit_xor(a, b)}), Outcome::Loss);
  EXPECT_EQ(xors.decider.outcome(0, {a, b, -1}), std::nullopt);
  const std::vector<Option> moves = xors.decider.winning_moves(0, {a, b, 0}, 9, budget).value().moves;
  ASSERT_EQ(moves.size(), 1U);
  EXPECT_EQ(moves[0].parts[0], (Values{b, b, 0}));
  EXPECT_EQ(moves[0].parameters, Values{a - b});
  EXPECT_EQ(xors.decider.winning_moves(0, {7, 7, 7}, 9, budget).value().moves.size(), 3U);

  Decided golden(wythoff);
  const Integer low = floor_divide(a + isqrt(5 * a * a), 2);
  EXPECT_EQ(golden.decider.outcome(0, {low + a, low}), Outcome::Loss);
  const std::vector<Option> diagonal = golden.decider.winning_moves(0, {low + b, low + a + b}, 9, budget).value().moves;
  ASSERT_FALSE(diagonal.empty());
  EXPECT_EQ(diagonal.back().parts[0], (Values{low, low + a}));
}

TEST(Decider, PlaysSplitHeaps) {
  Budget budget;
  Decided decided("game g(n) { move knock(i): i & n - 1 - i }  lemma a(n): grundy(n) == n % 2");
  ASSERT_EQ(decided.summaries(), "proved");
  std::vector<std::string> targets;
  const std::vector<Option> moves = decided.decider.winning_moves(0, {5}, 9, budget).value().moves;
  std::ranges::transform(moves, std::back_inserter(targets), describe_target);
  EXPECT_EQ(targets, (std::vector<std::string>{"4 & 0", "3 & 1", "2 & 2"}));
}

/// The targets of the winning moves in the first game, and "..." if there may be more.
std::string winning_targets(const std::string& text, const Integer& position, std::size_t most = 9) {
  Budget budget;
  const MoveList list = Decided(text).decider.winning_moves(0, {position}, most, budget).value();
  std::string targets;
  for (const Option& option : list.moves) targets += describe_target(option) + " ";
  return targets + (list.is_complete ? "" : "...");
}

TEST(Decider, ListsEachWinningTargetHoweverManyMovesReachIt) {
  const std::string text =
      "game g(n) { move take(i, j) where i in {1, 3} and j <= 70: n - i }  lemma a(n): lose(n) iff even(n)";
  const Integer far = power(10, 30);
  EXPECT_EQ(winning_targets(text, far + 1), far.to_string() + " " + (far - 2).to_string() + " ");
  EXPECT_EQ(winning_targets(text, 5), "4 2 ");
  EXPECT_EQ(winning_targets(text, 5, 1), "4 ...");
  EXPECT_EQ(winning_targets(text, 4), "");
}

TEST(Decider, ListsWinningTargetsFarLongerThanThePosition) {
  const std::string text =
      "game g(n) { ends when n != 0  move up(j) where j <= 200: 2 ^ j }  lemma a(n): lose(n) iff n != 0";
  EXPECT_EQ(winning_targets(text, 0, 1), power(2, 200).to_string() + " ...");
  Budget budget;
  const MoveList all = Decided(text).decider.winning_moves(0, {0}, 1000, budget).value();
  EXPECT_EQ(all.moves.size(), 201U);
  EXPECT_TRUE(all.is_complete);
}

TEST(Decider, GivesTheParametersOfAMoveThatSubtractsAnExponent) {
  Decided decided(
      "game g(n) { move m(k: int, j) where j in 2..3 and k in -2..0 and 2 ^ j <= 4 and k + j == 1: n - k - j }"
      "lemma a(n): lose(n) iff even(n)");
  Budget budget;
  const MoveList list = decided.decider.winning_moves(0, {5}, 9, budget).value();
  ASSERT_EQ(list.moves.size(), 1U);
  EXPECT_EQ(list.moves[0].parts[0], Values{4});
  EXPECT_EQ(list.moves[0].parameters, (Values{-1, 2}));
}

TEST(Decider, PlaysAMillionDigitsWithinItsBudget) {
  Decided decided(mark + "lemma a(n) where n >= 1: lose(n) iff odd(ctz(n))");
  const Integer n = power(10, 1'000'000);
  Budget little(work_per_millisecond);
  EXPECT_THROW(decided.decider.value(0, ValueKind::Outcome, {n}, little), LimitReached);
  Budget budget(1000 * work_per_millisecond);
  EXPECT_EQ(decided.decider.value(0, ValueKind::Outcome, {n}, budget), Integer(1));
  const MoveList list = decided.decider.winning_moves(0, {n}, 9, budget).value();
  ASSERT_EQ(list.moves.size(), 1U);
  EXPECT_TRUE(2 * list.moves[0].parts[0][0] == n);
  EXPECT_TRUE(list.is_complete);
}

TEST(Decider, WritesOutTheLosingPositions) {
  Budget budget;
  Decided decided(nim + "lemma a(a, b, c): lose(a, b, c) iff a xor b xor c == 0");
  const DigitAutomaton written = decided.decider.losing_automaton(0, 5, budget).value();
  ASSERT_EQ(written.states.size(), 1U);
  std::vector<std::vector<std::uint32_t>> columns;
  for (const DigitAutomaton::Edge& edge : written.states[0].edges) columns.push_back(edge.digits);
  EXPECT_EQ(columns, (std::vector<std::vector<std::uint32_t>>{{0, 0, 0}, {0, 1, 1}, {1, 0, 1}, {1, 1, 0}}));
  EXPECT_FALSE(Decided(wythoff).decider.losing_automaton(0, 2, budget).has_value());
}

}  // namespace
}  // namespace gameproof::automata
