// Number theory and counts of options must prove no claim that fails only where no sweep looks.
#include <gtest/gtest.h>

#include "smt/session.hpp"

namespace gameproof::testing {
namespace {

/// `text` has an @ where each of the two goes. With the first its claim is true, and with the second false.
struct Neighbours {
  std::string text;
  std::string right;
  std::string wrong;
};

void expect_told_apart(const std::vector<Neighbours>& all) {
  for (const auto& [text, right, wrong] : all) {
    const std::string truth = std::string(text).replace(text.find('@'), 1, right);
    const std::string falsehood = std::string(text).replace(text.find('@'), 1, wrong);
    EXPECT_EQ(SmtSession(truth).prove_last(600).verdict, Verdict::Proved) << truth;
    try {
      EXPECT_NE(SmtSession(falsehood).prove_last(600).verdict, Verdict::Proved) << falsehood;
    } catch (const LimitReached& stop) {
      EXPECT_EQ(stop.limit(), Limit::Work) << falsehood;
    }
  }
}

TEST(SmtNumberTheory, TellsTrueClaimsFromThoseThatFailFarOut) {
  // Both factors are primes, beyond the reach of trial division.
  const std::string composite = "1000003 * 1000033";
  expect_told_apart({
      {"lemma t(p, a, b) where (@) and p divides a * b: p divides a or p divides b", "is_prime(p)",
       "is_prime(p) or p == " + composite},
      {"lemma t(n): gcd(n, n + @) == 1 or n == 0 or n > 10 ^ 7", "1", composite},
      {"lemma t(d) where d divides @ and d < 10 ^ 7: d in {1, 101, 103, 10403}", "10403", composite},
      {"lemma t(n) where n >= 2 and not is_prime(n): exists d where 2 <= d <= @: d divides n", "n - 1", "10 ^ 6"},
      {"lemma t(d, k) where d divides pow(@, k): is_power(d, 3)", "3", "3 * 1000003"},
      {"game g(n) { move m(x) where 1 <= x <= n and (gcd(x, 15) == 1 @): n - x }  lemma t(n): lose(n) iff 3 divides n",
       "or x == 3000010", "or x == 3000009"},
      {"game g(n) where n >= 1 { move m(d) where 1 < d < n and d divides n @: d }"
       "lemma t(n) where n >= 2: lose(n) iff is_prime(n)",
       "", "and d < 10 ^ 6"},
  });
}

TEST(SmtNumberTheory, ProvesClaimsOnPowersThatAutomataWouldTake) {
  for (const char* text : {
           "lemma t(a, b) where is_power(a, 6) and is_power(b, 6) and a <= b: a divides b",
           "lemma t(n) where is_power(n, 3): n == 3 ^ ctz(n, 3)",
           "lemma t(n) where n >= 1: 2 ^ (bit_length(n) - 1) <= n",
       }) {
    EXPECT_EQ(SmtSession(text).prove_last(600).verdict, Verdict::Proved) << text;
  }
}

TEST(SmtOptionCounts, TellTrueBoundsFromThoseThatFailFarOut) {
  expect_told_apart({
      {"game g(n) { move m(k) where k >= 1 and k <= @: n - k }  lemma t(n): grundy(n) <= 10 ^ 6", "10 ^ 6",
       "10 ^ 6 + 1"},
      {"game g(n) { move m(k) where k in 1..10 ^ 6: n - k  @ }  lemma t(n): grundy(n) <= 10 ^ 6", "",
       "move more: n - 10 ^ 6 - 1"},
      {"game g(n) { move m(k: int) where @ <= k <= 10 ^ 6: n - k - 2 }  lemma t(n): grundy(n) <= 10 ^ 6 + 1", "0",
       "-1"},
      {"game g(n) { move m(k) where k >= 1 and (odd(k) @): n - k }  lemma t(n): 2 * grundy(n) <= n + 1", "",
       "or n > 10 ^ 6"},
      {"game g(n) { move m(i, j) where i in 1..1000 and j <= @: n - i - 1000 * j }  lemma t(n): grundy(n) <= 10 ^ 6",
       "999", "1000"},
      {"game g(n) { move m(k) where k in 1..2 ^ 20: n - k }  lemma t(a, b): grundy(a @) <= 2 ^ 20", "", "& b"},
  });
}

TEST(SmtOptionCounts, AreNotUsedWithInfinitelyManyOptions) {
  SmtSession session(
      "game g(a, b) { move m(k) where a >= 1: (a - 1, k)  move n(k) where k >= 1: (a, b - k) }"
      "lemma t(a, b): grundy(a, b) >= 0");
  EXPECT_NE(session.prove_last().verdict, Verdict::Proved);
}

}  // namespace
}  // namespace gameproof::testing
