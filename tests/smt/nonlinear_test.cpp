#include <gtest/gtest.h>

#include "smt/nonlinear/projection.hpp"
#include "smt/session.hpp"

namespace gameproof::smt {
namespace {

using testing::SmtSession;

const std::string euclid = R"(game euclid(a, b) where a >= 1 and b >= 1 {
  move left(k) where k >= 1: (a - k * b, b)
  move right(k) where k >= 1: (a, b - k * a)
}
)";
const std::string into_cone = " strategy: right(floor(b / a)), right(floor(b / a) - 1)";

void expect_proved(std::initializer_list<std::string> texts) {
  for (const std::string& text : texts) EXPECT_EQ(SmtSession(text).prove_last(3000).verdict, Verdict::Proved) << text;
}

/// No evaluator stands by here, so only the prover's own soundness keeps these from being proved.
void expect_unproved(std::initializer_list<std::string> texts) {
  for (const std::string& text : texts) EXPECT_NE(SmtSession(text).prove_last(1200).verdict, Verdict::Proved) << text;
}

TEST(Nonlinear, ProvesInequalities) {
  expect_proved({"lemma t(a, b, c): a * b + b * c + c * a <= a * a + b * b + c * c",
                 "lemma t(a, b, c): 3 * a * b * c <= a ^ 3 + b ^ 3 + c ^ 3",
                 "lemma t(a, b, c, d): (a * c + b * d) ^ 2 <= (a * a + b * b) * (c * c + d * d)",
                 "lemma t(a, b, c, d, p, q) where b * c - a * d == 1 and a * q < b * p and p * d < q * c: q >= b + d"});
  expect_unproved(
      {"lemma t(a, b, c) where a >= 1: 3 * a * b * c < a ^ 3 + b ^ 3 + c ^ 3",
       "lemma t(a, b, c, d, p, q) where b * c - a * d == 1 and a * q < b * p and p * d < q * c: q > b + d"});
}

TEST(Nonlinear, ProvesClaimsOnQuotients) {
  expect_proved({"lemma t(n, a, b) where a >= 1 and b >= 1: floor(floor(n / a) / b) == floor(n / (a * b))",
                 "lemma t(a, b, m) where m >= 1: floor((a + b) / m) - floor(a / m) - floor(b / m) in 0..1",
                 "lemma t(a, b, c) where b >= 1 and c >= 1: (a * c) % (b * c) == (a % b) * c"});
  expect_unproved({"lemma t(a, b, m) where m >= 1000: floor((a + b) / m) == floor(a / m) + floor(b / m)",
                   "lemma t(n, a, b) where 1000 <= a < b <= n: floor(n / b) < floor(n / a)"});
}

TEST(Nonlinear, ProvesClaimsOnRoots) {
  expect_proved({"lemma t(a, b): isqrt(a) * isqrt(b) <= isqrt(a * b)",
                 "lemma t(n): floor(isqrt(4 * n) / 2) == isqrt(n)",
                 "lemma t(n, x) where x >= 1: floor((x + floor(n / x)) / 2) >= isqrt(n)"});
  expect_unproved({"lemma t(n) where n >= 1000: isqrt(4 * n + 3) == isqrt(4 * n + 4)",
                   "lemma t(n, x) where x >= 1000: floor((x + floor(n / x)) / 2) > isqrt(n)"});
}

TEST(Nonlinear, ProvesClaimsOnTheGoldenRatio) {
  expect_proved({"lemma t(a, b) where a >= 1: b <= floor(phi * a) iff b * b < a * b + a * a",
                 "lemma t(a, b) where 1 <= a < b: b <= floor(phi * a) iff a > floor(phi * (b - a))"});
  // This fails only where b / a is as near to phi as two Fibonacci numbers are.
  expect_unproved({"lemma t(a, b) where a >= 10 ^ 6: b <= floor(phi * a) iff b * b + 1 < a * b + a * a"});
}

TEST(Nonlinear, KnowsWhichRootsAreIrrational) {
  expect_proved({"lemma t(x, y) where y >= 1: x * x != 61 * y * y",
                 "lemma t(a, b) where 1 <= a < b: floor((b * b + a * a) / (a * b)) * a * b < b * b + a * a"});
  expect_unproved(
      {"lemma t(x, y) where y >= 1000: x * x != 49 * y * y",
       "lemma t(a, b) where 1000 <= a <= b: floor((b * b + a * a) / (a * b)) * a * b < b * b + a * a",
       "lemma t(a, b) where 1000 <= a < b: floor((b * b + 6 * a * a) / (a * b)) * a * b < b * b + 6 * a * a"});
}

TEST(Nonlinear, DoesNotProveWhatFailsOnlyFarOut) {
  expect_unproved({"lemma t(x, y) where y >= 1: x * x - 61 * y * y != 1",  // At 1766319049, 226153980.
                   "lemma t(n) where n >= 1: isqrt(991 * n * n + 1) == isqrt(991 * n * n)",
                   "lemma t(a, b) where 10 ^ 6 <= a < b: (a * a + b * b + 1) % (a * b) != 0"});
}

TEST(Nonlinear, ProvesEuclidsGameFromItsMoves) {
  expect_proved({euclid + "lemma t(a, b) where 1 <= a <= b: lose(a, b) iff b <= floor(phi * a)" + into_cone,
                 euclid + "lemma t(a, b) where 1 <= a <= b: win(a, b) iff b * b > a * b + a * a" + into_cone});
}

TEST(Nonlinear, DoesNotProveAConeThatIsSlightlyWrong) {
  expect_unproved({euclid + "lemma t(a, b) where 1 <= a <= b: lose(a, b) iff 832040 * b <= 1346269 * a" + into_cone,
                   euclid + R"(lemma t(a, b) where 1 <= a <= b:
                                 lose(a, b) iff b <= floor(phi * a) and (a < 10 ^ 6 or b * b + 1 < a * b + a * a))" +
                       into_cone});
}

TEST(Nonlinear, ProvesGrundyValuesOnlyIfTheyAreRightEverywhere) {
  const std::string claim = euclid + "lemma t(a, b) where 1 <= a <= b: grundy(a, b) == ";
  const std::string moves = " strategy to v: right(floor(b / a) - v), right(floor(b / a) - v - 1), right(floor(b / a))";
  const auto verdict_on = [&](const std::string& value) {
    return SmtSession(claim + value + moves).prove_last(5000).verdict;
  };
  EXPECT_EQ(verdict_on("floor((b * b - a * a) / (a * b))"), Verdict::Proved);
  EXPECT_NE(verdict_on("floor((b * b - a * a + (if a >= 10 ^ 6 then 1 else 0)) / (a * b))"), Verdict::Proved);
}

TEST(Nonlinear, CompletesASquareWhoseRestStartsWithAMixedProduct) {
  Budget budget;
  TermStore store(budget);
  const Term x = store.constant("x");
  const Term y = store.constant("y");
  const Term z = store.constant("z");
  const Term square = x * x;
  const Term mixed = y * z;
  const std::optional<PellForm> form = as_pell_form(square + mixed * 6 - y * y * 3 - z * z * 3);
  ASSERT_TRUE(form);
  EXPECT_EQ(form->c, 12);
  EXPECT_EQ(form->y, y - z);
}

TEST(Nonlinear, ProjectsAQuotientAwayAndRestoresIt) {
  Budget budget;
  TermStore store(budget);
  const Term n = store.constant("n");
  const Term m = store.constant("m");
  const Term x = store.constant("x");
  const Term q = store.constant("q");
  // The square keeps the other unknowns from being projected too.
  const Terms polynomials = {n - m * q, m * q + m - 1 - n, q - x, n * n + m * m + x * x};
  Conjunction whole;
  for (const Term polynomial : polynomials) whole.add({polynomial});
  const Conjunction smaller = projected(whole);
  ASSERT_FALSE(is_among(q, unknowns_of(smaller.polynomials())));

  for (int dividend = -6; dividend <= 6; ++dividend) {
    for (int divisor = -2; divisor <= 4; ++divisor) {
      for (int bound = -3; bound <= 3; ++bound) {
        const std::optional<Valuation> solution = smaller.solved_by({{n, dividend}, {m, divisor}, {x, bound}});
        ASSERT_EQ(solution.has_value(), divisor >= 1 && floor_divide(dividend, divisor) >= bound);
        if (!solution) continue;
        EXPECT_EQ(solution->at(q), floor_divide(dividend, divisor));
      }
    }
  }
}

}  // namespace
}  // namespace gameproof::smt
