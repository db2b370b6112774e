// Games and claims with givens, and the refusal of whatever needs lists.
#include <gtest/gtest.h>

#include "smt/session.hpp"

namespace gameproof::testing {
namespace {

const std::string up_to = "given k where k >= 1  game g(n) { move take(j) where 1 <= j <= k: n - j }\n";
const std::string between = "given a, b where 1 <= a <= b  game g(n) { move take(j) where a <= j <= b: n - j }\n";
const std::string pins = "given k where k >= 1  game g(n) { move knock(i, j) where 1 <= j <= k: i & n - j - i }\n";

#define EXPECT_SAYS(message, part) EXPECT_PRED_FORMAT2(::testing::IsSubstring, part, message)

TEST(SmtGivens, ProvesPeriodsThatDependOnThem) {
  const std::vector<std::string> texts = {
      up_to + "lemma x(n): grundy(n) == n % (k + 1)",
      between + "lemma x(n): lose(n) iff n % (a + b) < a",
      between + "game m = g with { misere }  lemma x(n): lose(n) iff a <= n % (a + b) < 2 * a",
      "given k where k >= 1  game g(n) { move take(j) where j >= k: n - j }  lemma x(n): grundy(n) == floor(n / k)",
      R"(given k  game g(x, y) { move l(j) where 1 <= j <= k: (x - j, y)  move r(j) where 1 <= j <= k: (x, y - j) }
         lemma p(x, y): lose(x, y) iff x % (k + 1) == y % (k + 1))",
  };
  for (const std::string& text : texts) {
    const Finding finding = SmtSession(text).prove_last(2000);
    EXPECT_EQ(finding.verdict, Verdict::Proved) << text << finding.reason;
  }
}

TEST(SmtGivens, WhatHoldsOnlyForSmallQuotientsIsNotProved) {
  const Finding finding =
      SmtSession(up_to + "lemma x(n): lose(n) iff n % (k + 1) == 0 and n <= 9 * k + 9").prove_last();
  EXPECT_NE(finding.verdict, Verdict::Proved);
}

TEST(SmtGivens, EachHeapHasThem) {
  SmtSession session(pins +
                     "lemma mirror(n) where n >= 1 and k >= 2: win(n)\n"
                     "lemma order(n) where n >= 5: legal(n -> 1 & n - 2) and legal(n -> n - 2 & 1)\n"
                     "fallacy two(n) where n >= 5: legal(n -> 1 & n - 3)");
  const auto findings = session.prove_all(1000);
  EXPECT_EQ(findings.at("mirror").verdict, Verdict::Proved);
  EXPECT_EQ(findings.at("order").verdict, Verdict::Proved);
  EXPECT_EQ(findings.at("two").counterexample, (Values{1, 5}));
}

TEST(SmtGivens, MeasuresAndOutlinesLeaveThemOut) {
  SmtSession session(up_to + "lemma x(n): lose(n) iff k + 1 divides n", true);
  EXPECT_EQ(session.soundness().proof->measure(session.module()), "n");
  const Finding finding = session.prove_last();
  EXPECT_EQ(finding.proof->measure(session.module()), "n");
  std::string outline;
  for (const OutlineStep& step : finding.proof->outline(session.module())) outline += step.text;
  EXPECT_SAYS(outline, "leads to `n - j`");
  EXPECT_EQ(outline.find("(k, "), std::string::npos) << outline;

  const SmtSession upwards("given goal  game g(p) where p <= goal { move add: p + 1 }");
  EXPECT_EQ(upwards.soundness().proof->measure(upwards.module()), "goal - p - 1");
}

TEST(SmtGivens, InductionMayBeOnOne) {
  const std::string text = "given k  def f(n): if n == 0 then 0 else 2 + f(n - 1)  lemma x: f(k) == 2 * k";
  EXPECT_EQ(SmtSession(text).prove_last().verdict, Verdict::Proved);
}

TEST(SmtGivens, AFaultNamesTheirValues) {
  const SmtSession session("given k  game g(n) { move m: n - k }");
  ASSERT_EQ(session.soundness().diagnostics.size(), 1U);
  EXPECT_SAYS(session.soundness().diagnostics[0].cause, "for ever: with k = 0, 0 -> 0 by m");
}

TEST(SmtLists, AreRefusedAsAreMisereSums) {
  // By the Sprague-Grundy rule `twins` would hold, though two single tokens win in misère play.
  SmtSession session(
      "def total(h: list): sum(h)  game g(n) { misere  move take(k) where k >= 1: n - k }\n"
      "fallacy twins(n): lose(n & n)  lemma sums(h: list): total(h) >= 0  lemma plain(n): lose(n) iff n == 1");
  for (const ClaimId claim : {0, 1}) {
    Budget budget(1000 * work_per_millisecond);
    EXPECT_SAYS(session.prover().prove(claim, {}, budget).reason, claim == 0 ? "misère" : "lists");
  }
  Budget budget(1000 * work_per_millisecond);
  const Finding finding = session.prover().prove(2, {0, 1}, budget);
  EXPECT_EQ(finding.verdict, Verdict::Proved);
  EXPECT_TRUE(finding.lemmas.empty());
  EXPECT_FALSE(SmtSession("game g(n) { misere  move split(i) where 1 <= i < n: i & n - i }").soundness().is_proved);
}

}  // namespace
}  // namespace gameproof::testing
