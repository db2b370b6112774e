// Counts and sums by automata, held against the evaluator, and their way through a check.
#include <fmt/core.h>
#include <gtest/gtest.h>

#include "automata/support.hpp"
#include "checker/support.hpp"
#include "checker/totals.hpp"

namespace gameproof::checker {
namespace {

using testing::Decided;

/// `term` is the last total of a claim after `declarations`.
void expect_agreement(const std::string& declarations, const std::string& term) {
  const Decided decided(fmt::format("{}\nlemma total: ({}) != 0", declarations, term));
  ASSERT_FALSE(decided.decider.totals().empty()) << term << ": " << decided.findings.back().reason;
  evaluator::Evaluator plain(decided.module, evaluator::Mode::Plain);
  Budget budget;
  const std::optional<Integer> expected = plain.evaluate(decided.module.claims.back().body->args[0], {}, budget);
  EXPECT_EQ(decided.decider.totals().back().value, expected) << term;
}

TEST(Totals, AgreeWithTheEvaluatorInEachNumeration) {
  const std::vector<std::string> bases = {"2", "3", "10", "fibonacci", "recurrence(2, 1)", "recurrence(3, -1)"};
  for (const std::string& base : bases) {
    const std::string ones = fmt::format(
        "automaton chosen(n) {{\n base {}\n state 0 = true: 0 -> 0, 1 -> 1\n state 1 = false: 0 -> 1, 1 -> 0\n}}",
        base);
    for (const char* term : {
             "count n where 7 <= n <= 300: not chosen(n)",
             "count a, b where a + b <= 20: chosen(a) or b == 3",
             "sum n where n <= 300 and not chosen(n): n ^ 3 - 5 * n + 1",
             "sum a: int, b where abs(a) <= 9 and b <= 12 and chosen(b): (a + 2) * a * b",
             "sum n where n <= 100: if chosen(n) then n * n else floor(n / 3)",
         }) {
      expect_agreement(ones, term);
    }
  }
}

TEST(Totals, AgreeWithTheEvaluatorOnEachKindOfTerm) {
  const std::string defs = "def square(n) where n != 60: n * n\ndef below(n): count k where k < n: odd(k)";
  for (const char* term : {
           "count n where n < 0: true",
           "count n: n < 5",
           "count j where j <= 40: 2 ^ j % 3 == 1",
           "sum j where j <= 40: j * 2 ^ j",
           "sum n where 1 <= n <= 200: n * popcount(n) - ctz(n) * bit_length(n)",
           "sum a, b where a <= 12 and b <= 9: (a xor b) * min(a, b)",
           "sum n: int where -40 <= n <= 30: floor(n * (n + 1) / 2) + ceil(n * n / 3) + n ^ 3 % 5",
           "sum n where n <= 50: floor(floor(n * n / 2) * n / 3)",
           "sum n where n <= 50: if n >= 8 then (n - 8) xor 5 else -n",
           "sum n where n <= 50: square(n + 1) + 10 ^ 30 * (n % 3)",
           "sum n where n <= 100: floor(phi * n) * n",
           "sum n where n <= 20: n * below(n)",
           "sum n where 2 ^ 70 - 9 <= n <= 2 ^ 70 + 20 and n % 3 != 1: n * n",
           "count n where 10 ^ 50 <= n <= 10 ^ 50 + 40: least_fib(n) == 1",
           "sum n where 300 <= n <= 320: below(n)",
           "sum a where 300 <= a <= 320: sum b: int where abs(b) <= a - 310: a * b * b",
           // These are undefined.
           "sum a where 300 <= a <= 320: count b where b <= 3: ctz(320 - a + b) == 0",
           "sum n where n <= 70: square(n)",
           "sum n where n <= 9: 0 * ctz(n)",
           "count n where n <= 9 and ctz(9 - n) == 0: true",
       }) {
    expect_agreement(defs, term);
  }
}

TEST(Totals, TakeBoundsOfAThousandDigits) {
  EXPECT_EQ(
      Decided(
          "const n = 10 ^ 1000\n"
          "lemma squares: 6 * (sum k where k <= n: k * k) == n * (n + 1) * (2 * n + 1)\n"
          "lemma beatty: (count k where 1 <= k <= n: exists j: k == floor(phi * j)) == floor(phi * (n + 1)) - n - 1\n"
          "lemma one_more: (count k where k <= n: even(k)) == floor(n / 2)")
          .summaries(),
      "proved; proved; refuted");
}

TEST(Totals, AnInfiniteSetIsNeverCounted) {
  for (const char* term : {"count n: even(n)", "count a, b where a <= 5: true", "count n: int where n <= 10 ^ 30: true",
                           "sum n where n > 10 ^ 30: 0", "count n: least_fib(n + 1) == n + 1",
                           "sum a: count b where a + b <= 5: true", "sum a where a <= 1000: count b: a == 999"}) {
    const Decided decided(fmt::format("lemma total: ({}) >= 0", term));
    EXPECT_EQ(decided.summaries(), "unknown") << term;
    EXPECT_NE(decided.findings[0].reason.find("infinitely many"), std::string::npos) << term;
  }
}

TEST(Totals, AWrongTotalIsAFault) {
  Decided decided("lemma total: (count n where n <= 10 ^ 18: even(n)) >= 1");
  std::vector<automata::Total> totals = decided.decider.totals();
  Engines engines(decided.module, untimed());
  Budget budget;
  cross_check(totals, engines, budget);
  totals.at(0).value_within_radius += 1;
  EXPECT_THROW(cross_check(totals, engines, budget), InternalFault);
}

TEST(Totals, ARefutationGivesTheTrueValueWithoutASweepOrZ3) {
  RecordedRun recorded;
  const CheckedFile file =
      check_text(halving + "fallacy third: (count n where 1 <= n <= 10 ^ 18: lose(n)) == 3", {.run = &recorded.run});
  const CheckedClaim& claim = file.claims.at(0);
  EXPECT_EQ(claim.finding.verdict, Verdict::Refuted);
  EXPECT_TRUE(claim.explanation.at(0).ends_with("lose(n)` is 333333333333333335")) << claim.explanation[0];
  EXPECT_NE(recorded.find("cross-check of the counts"), nullptr);
  EXPECT_EQ(recorded.find("second sweep"), nullptr);
  EXPECT_EQ(recorded.find("Z3, briefly"), nullptr);
}

TEST(Totals, ANarrowCountOverASimpleGameNeedsNoZ3) {
  RecordedRun recorded;
  const CheckedFile file = check_text(
      halving + "lemma four(m) where m >= 1: (count n where m <= n < m + 4: lose(n)) <= 2", {.run = &recorded.run});
  EXPECT_EQ(file.claims.at(0).finding.verdict, Verdict::Proved);
  EXPECT_EQ(recorded.find("Z3, briefly"), nullptr);
}

TEST(Totals, AProvedFormulaServesWithoutTheRules) {
  const Module module = testing::read_module(
      "game coprime(n) { move take(k) where 1 <= k <= n and gcd(n, k) == 1: n - k }\n"
      "lemma some(n) where n != 10 ^ 9: lose(n) iff even(n)\n"
      "lemma rest: lose(10 ^ 9)\n"
      "lemma total: (count n where n <= 10 ^ 18: lose(n)) == 5 * 10 ^ 17 + 1");
  testing::NoHints hints;
  automata::Decider decider(module, hints);
  Budget budget;
  EXPECT_EQ(decider.decide(2, {0}, budget).verdict, Verdict::Unknown);
  const Finding finding = decider.decide(2, {0, 1}, budget);
  EXPECT_EQ(finding.verdict, Verdict::Proved);
  EXPECT_EQ(finding.lemmas, (std::vector<ClaimId>{0, 1}));
  const auto gives_the_value = [](const OutlineStep& step) {
    return step.text.find("is 500000000000000001") != std::string::npos;
  };
  EXPECT_TRUE(std::ranges::any_of(finding.proof->outline(module), gives_the_value));
}

}  // namespace
}  // namespace gameproof::checker
