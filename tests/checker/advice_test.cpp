#include "checker/advice.hpp"

#include <gtest/gtest.h>

#include "checker/support.hpp"

namespace gameproof::checker {
namespace {

constexpr double low_effort = 0.5;

const std::string accumulator = "def steps(n, total): if n == 0 then total else steps(n - 1, total + 2)\n";
const std::string factorials = R"(
  def fact(n): if n == 0 then 1 else n * fact(n - 1)
  game g(n) { move take(k) where 3 <= k <= n: n - fact(k) - 1  move one: n - 1 }
)";

CheckedClaim last_claim(const std::string& text, double effort = low_effort) {
  CheckedFile checked = check_text(text, {.effort = effort});
  EXPECT_FALSE(checked.document->has_errors()) << text;
  return checked.claims.empty() ? CheckedClaim() : std::move(checked.claims.back());
}

Advice advice_on(const std::string& text, double effort = low_effort) {
  const CheckedClaim checked = last_claim(text, effort);
  EXPECT_NE(checked.finding.verdict, Verdict::Proved) << text;
  return checked.advice ? *checked.advice : Advice();
}

TEST(Advice, SuggestsTheClosedFormThatMakesAClaimInductive) {
  const std::string claim = "conjecture doubles(n): steps(n, 0) == 2 * n\n";
  const Advice advice = advice_on(accumulator + claim);
  EXPECT_NE(advice.open_goal.find("tells `steps(n - 1, 2)`"), std::string::npos) << advice.open_goal;
  ASSERT_EQ(advice.suggestions.size(), 1U);
  EXPECT_EQ(advice.suggestions[0].kind, Suggestion::Kind::Lemma);
  EXPECT_EQ(advice.suggestions[0].remark, "gameproof proves it, and the claim follows from it");
  EXPECT_EQ(last_claim(accumulator + advice.suggestions[0].source + '\n' + claim).finding.verdict, Verdict::Proved);
}

TEST(Advice, NamesTheMoveAndTheArithmeticThatIsMissing) {
  const Advice advice = advice_on(factorials + "conjecture parity(n): lose(n) iff even(n)");
  EXPECT_EQ(advice.open_goal, "it is not shown that the move `take` never wins where `even(n)`");
  ASSERT_EQ(advice.suggestions.size(), 1U);
  EXPECT_EQ(advice.suggestions[0].source, "lemma parity_step(n, k) where even(n) and k >= 3: even(n + fact(k))");
}

TEST(Advice, SuggestsABoundOnTheOptionsThatTheClaimLeavesOut) {
  const Advice advice = advice_on(R"(
    game g(n) where n >= 1 { move take(k) where 1 <= k <= n and not k divides n: n - k }
    theorem values(n) where odd(n): grundy(n) == floor((n - 1) / 2))",
                                  0.1);
  ASSERT_EQ(advice.suggestions.size(), 2U);
  EXPECT_EQ(advice.suggestions[0].source, "strategy to v: take(n - 2 * v - 1)");
  EXPECT_EQ(advice.suggestions[1].source, "lemma values_in_general(n) where n >= 1: grundy(n) <= floor((n - 1) / 2)");
}

TEST(Advice, ShowsTheWinningMovesOfTheTable) {
  const Advice advice = advice_on(R"(
    game g(n) { move take(p) where is_prime(p): n - p }
    conjecture eights(n) where n >= 1000 and n % 10 == 8: win(n))");
  EXPECT_EQ(advice.open_goal, "no winning move is known");
  ASSERT_FALSE(advice.examples.empty());
  EXPECT_EQ(advice.examples[0], "at n = 1018, `take(863)`, `take(983)` and `take(1009)` win, among others");
}

TEST(Advice, ShowsTheLeastWitnesses) {
  const Advice advice = advice_on("conjecture twins(n): exists p where p > n: is_prime(p) and is_prime(p + 2)");
  EXPECT_EQ(advice.open_goal, "no witness is known for `p`");
  ASSERT_FALSE(advice.examples.empty());
  EXPECT_EQ(advice.examples.back(), "at n = 7, the least is p = 11");
}

TEST(Advice, NeverSuggestsTheClaimItself) {
  const Advice advice = advice_on(R"(
    def fib(n): if n < 2 then n else fib(n - 1) + fib(n - 2)
    def run(n, a, b): if n == 0 then a else run(n - 1, b, a + b)
    conjecture same(n): run(n, 0, 1) == fib(n))");
  EXPECT_NE(advice.open_goal.find("a more general claim"), std::string::npos) << advice.open_goal;
  EXPECT_TRUE(advice.suggestions.empty());
}

TEST(Advice, AddsNoFact) {
  const CheckedFile checked = check_text(accumulator + R"(
    conjecture doubles(n): steps(n, 0) == 2 * n
    conjecture again(n): steps(n, 1) == 2 * n + 1)",
                                         {.effort = low_effort});
  ASSERT_EQ(checked.claims.size(), 2U);
  EXPECT_NE(checked.claims[0].advice, nullptr);
  EXPECT_EQ(checked.claims[1].finding.verdict, Verdict::Bounded);
}

TEST(Advice, IsNotGivenForASettledClaim) {
  EXPECT_EQ(last_claim(halving + closed_form).advice, nullptr);
  EXPECT_EQ(last_claim(accumulator + "conjecture wrong(n): steps(n, 0) == n").advice, nullptr);
}

}  // namespace
}  // namespace gameproof::checker
