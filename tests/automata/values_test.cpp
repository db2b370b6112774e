// Counts with free variables, stated solutions of defs, and Grundy values that count digits.
#include <gtest/gtest.h>

#include "automata/verdicts.hpp"

namespace gameproof::automata {
namespace {

using testing::Decided;
using testing::expect_verdicts;

const std::string blocking = "def f(k, n): (count j where 1 <= j <= 5 and j <= n: f(k, n - j)) < k  ";
const std::string doubling = "def f(n): if n == 0 then 0 else f(n - 1) + 2  ";
const std::string halves = "game g(n) { move to(m) where 2 * m <= n and n > 0: m }  ";

std::string last_outline(const std::string& text) {
  const Decided decided(text);
  std::string all;
  for (const OutlineStep& step : decided.findings.back().proof->outline(decided.module)) all += step.text + '\n';
  return all;
}

TEST(AutomataCounts, AreComparedWithConstants) {
  expect_verdicts({
      {"lemma a(n): (count k where k < n: even(k)) < 5", "refuted 9"},
      {"lemma a(n): 5 >= (count k where k < n: even(k))", "refuted 11"},
      {"lemma a(n): (count k where k < n: even(k)) != 300", "refuted 599"},
      {"lemma a(n) where n >= 1: (count k where k < n: even(k)) in {1, 2, 4}", "refuted 5"},
      {"lemma a(n): (count k where n <= k < n + 10: 3 divides k) in 3..4", "proved"},
      {"lemma a(n): (count k where k <= n: is_power(k, 3)) <= 40", "refuted 12157665459056928801"},
      {"lemma a(n): (count j where 2 ^ j <= n: true) > 2 iff n >= 4", "proved"},
      {"lemma a(n): (count a, b where a + b == n: a < b) == 2 iff n in {3, 4}", "proved"},
      {"lemma a(n): (count x: int where abs(x) <= n: true) == 5 iff n == 2", "proved"},
      {"lemma a(n): (count k where k < n: even(k)) + (count k where k < n: odd(k)) <= 7", "refuted 8"},
      {"lemma a(n): (count k where k <= n: floor(phi * k) == n) <= 1", "proved"},
      // The counted numbers are far longer than the free one.
      {"lemma a(n): (count k where k < n + 1000: true) % 7 == (n + 6) % 7", "proved"},
      {"lemma a(n): (sum k where n <= k < n + 6: k % 3) == 6", "proved"},
      {"lemma a(n): (count k where k < n: true) == n", "unknown"},
      {"lemma a(n): (sum k where k < n: k) != 7", "unknown"},
  });
}

TEST(AutomataCounts, AreUndefinedWithoutAnEnd) {
  expect_verdicts({
      {"lemma a(n): (count k where k <= n or n == 77: true) >= 1", "undefined 77"},
      {"lemma a(n): (count a, b where a <= n and (b <= n or a == 9): true) >= 0", "undefined 9"},
      {"lemma a(n): (count k where k >= n: k <= 3) <= 4", "proved"},
      {"lemma a(n): (sum k where k <= n or n == 77: 0) == 0", "undefined 77"},
      {"lemma a(n): (count k where k <= n: ctz(abs(k - 50)) >= 0) >= 1", "undefined 50"},
      {"lemma a(n): (sum k where k <= n: ctz(abs(k - 50))) >= 0", "undefined 50"},
  });
}

TEST(AutomataStatedDefs, AreCheckedAndThenUsed) {
  expect_verdicts({
      {blocking + "lemma a(n): f(2, n) iff n % 6 < 2  lemma b: f(2, 6 * 10 ^ 30)  lemma c(n): f(3, n) iff n % 6 < 3",
       "proved; proved; proved"},
      {doubling + "lemma a(n): f(n) == 2 * n  lemma b(n): f(n) != 10 ^ 12", "proved; refuted 500000000000"},
      {doubling + "lemma a(n) where n >= 30: f(n) == 2 * n  lemma b: f(7) == 15", "proved; refuted"},
      {"def f(x: int) decreases abs(x): if x == 0 then 0 else (if x > 0 then f(x - 1) - 2 else f(x + 1) + 2)  "
       "lemma a(x: int): f(x) == -2 * x",
       "proved"},
      {"def f(n) where n >= 1: if odd(n) then 0 else 1 + f(floor(n / 2))  lemma a(n) where n >= 1: f(n) == ctz(n)  "
       "lemma b(n): f(n) >= 0",
       "proved; undefined 0"},
      {"def f(n): if n == 0 then 0 else n - f(f(n - 1))  lemma a(n): f(n) == floor(phi * (n + 1)) - n - 1", "proved"},
  });
}

/// These defs have negative values, so that no automaton is guessed for them afterwards.
TEST(AutomataStatedDefs, AreNotTakenWhereTheyBreakTheEquation) {
  const std::string falling = "def f(n): if n == 0 then 0 else f(n - 1) - 2";
  const std::vector<testing::Case> cases = {
      {falling + "  lemma a(n): f(n) == 1 - 2 * n", "0"},
      {falling + "  lemma a(n): f(n) == (if n < 10 ^ 9 then -2 * n else 1 - 2 * n)", "1000000000"},
      {falling + " + 0 * ctz(abs(n - 9000))  lemma a(n): f(n) == -2 * n", "9000"},
      {"def f(x, y): if x == 0 or y == 0 then (if x == 9000 then 1 else 0) else f(x - 1, y - 1) - 1  "
       "lemma a(x, y) where x <= y: f(x, y) == -x",
       "(9000, 0)"},
  };
  for (const testing::Case& one : cases) {
    const Finding finding = Decided(one.text).findings[0];
    EXPECT_EQ(testing::summary(finding), "unknown") << one.text;
    EXPECT_NE(finding.reason.find("breaks the def's equation at " + one.expected + ";"), std::string::npos)
        << one.text << finding.reason;
  }
}

TEST(AutomataGrundyCounts, AreHeldAsPowers) {
  expect_verdicts({
      {halves + "lemma a(n): grundy(n) == bit_length(n)  lemma b(n): grundy(n) < 70  "
                "lemma c(a, b): lose(a & b) iff bit_length(a) == bit_length(b)  lemma d(n): lose(n) iff n == 0",
       "proved; refuted 590295810358705651712; proved; proved"},
      {"game g(n) where n >= 1 { move to(m) where 2 * m <= n: m }  lemma a(n) where n >= 1: grundy(n) == bit_length(n) "
       "- 1",
       "proved"},
      {"game g(n) { move to(m) where 3 * m <= n and n > 0: m }  lemma a(n): grundy(n) == digit_count(n, 3)", "proved"},
      {"game g(n) { move take(j) where 2 ^ j divides n and n > 0: n - 2 ^ j }  lemma a(n): grundy(n) == ctz(n + 1)",
       "unknown"},
      {"game g(n) { move take(j) where 2 ^ j divides n + 1: n - 2 ^ j }  lemma a(n): grundy(n) == ctz(n + 1)",
       "proved"},
  });
  testing::expect_breaches({
      {halves + "lemma a(n): grundy(n) == bit_length(n) + (if n == 5000 then 1 else 0)", "5000"},
      {halves + "lemma a(n): grundy(n) == (if n < 4096 then bit_length(n) else bit_length(n) - 1)", "4096"},
  });
  Decided solved(halves + "lemma a(n): grundy(n) == bit_length(n)");
  EXPECT_EQ(solved.decider.value(0, ValueKind::Grundy, {power(2, 300)}), Integer(301));
}

TEST(AutomataOutline, TellsOfCountsStatedDefsAndPowers) {
  const std::string stated = last_outline(blocking + "lemma a(n) where n >= 2: f(2, n) iff n % 6 < 2");
  for (const char* words : {"For a `count` or `sum`", "the recursive def `f` where `k = 2`",
                            "read from this claim, and completed by the def's body", "The recursion ends."}) {
    EXPECT_NE(stated.find(words), std::string::npos) << stated;
  }
  const std::string powers = last_outline(halves + "lemma a(n): grundy(n) == bit_length(n)");
  EXPECT_NE(powers.find("held as that power of 2"), std::string::npos) << powers;
  EXPECT_EQ(powers.find("`count`"), std::string::npos) << powers;

  const Decided used(doubling + "lemma a(n): f(n) == 2 * n  lemma b(n): even(f(n))");
  EXPECT_EQ(used.findings.back().lemmas, std::vector<ClaimId>{0});
}

}  // namespace
}  // namespace gameproof::automata
