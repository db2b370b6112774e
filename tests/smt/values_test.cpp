// Players, endings, draws, lengths of play and scores: what is proved, and what must never be.
#include <gtest/gtest.h>

#include "smt/session.hpp"

namespace gameproof::testing {
namespace {

const std::string tie = "game tie(n) { draw when n == 1  move take(k) where k in {2, 3}: n - k }\n";
const std::string collect = "game collect(n) { move take(k) where k in {5, 7}: n - k scores k }\n";
const std::string up_to_m = "given m where m >= 1  game g(n) { move take(k) where k in 1..m: n - k scores k }\n";
const std::string uneven =
    "game g(n) { players left, right  move a(k) by left where k in {1, 4}: n - k"
    "  move b(k) by right where k in {2, 3}: n - k }\n";
const std::string back_and_forth =
    "game g(n) { endless play draws  move take(k) where k in {1, 2}: n - k"
    "  move put_back where n % 3 == 0 and n >= 9: n + 1 }\n";

TEST(SmtValues, ProvesTrueClaims) {
  for (const std::string& text : {
           tie + "lemma t(n): lose(n) iff n % 5 == 0",
           tie + "lemma t(n): not (win(n) and lose(n))",
           tie + "lemma t(n): draw(n) or remoteness(n) <= n",
           uneven + "lemma t(n) where n >= 12: win(right, n) and lose(left, n)",
           halving + "lemma t(n) where n >= 1: shortest(n) == bit_length(n - 1)",
           halving + "lemma t(n) where n >= 1: shortest(n) <= remoteness(n) <= longest(n)",
           take_away + "lemma t(n): remoteness(n) == 2 * floor(n / 4) + min(n % 4, 1)",
           two_heaps + "lemma t(a, b): longest(a, b) == a + b",
           kayles + "lemma t(n): shortest(n) == ceil(n / 2)",
           collect + "lemma t(n) where n >= 24: score(n + 14) == score(n)",
           collect + "lemma t: score(1000) == score(986)",
           up_to_m + "lemma t(n): 0 <= score(n) <= m",
           up_to_m + "lemma t(n): shortest(n) == ceil(n / m)",
           back_and_forth + "lemma t(n) where n >= 9: draw(n)",
           back_and_forth + "lemma t(n) where n <= 8: remoteness(n) == 2 * floor(n / 3) + min(n % 3, 1)",
       }) {
    const Finding finding = SmtSession(text).prove_last(2000);
    EXPECT_EQ(finding.verdict, Verdict::Proved) << text << ": " << finding.reason;
  }
}

TEST(SmtValues, ProvesNothingThatFailsOnlyFarOut) {
  const std::string far = "n % 1000003 == n % 1000033 + 60";
  const std::string take = "move take(k) where k in 1..2: n - k";
  const std::string heaps = "move a(k) where k >= 1: (a - k, b)  move b(k) where k >= 1: (a, b - k)";
  const std::string ring = "game g(n) { endless play draws  move m: if even(n) then n + 1 else n - 1 }";
  const std::vector<std::string> texts = {
      "game g(n) { draw when " + far + "  " + take + " }  lemma t(n): lose(n) iff not win(n)",
      "game g(n) { mover wins when " + far + "  " + take + " }  lemma t(n): lose(n) iff n % 3 == 0",
      "game g(n) { mover wins when " + far + "  " + take + " }  lemma t(n): win(n) iff odd(remoteness(n))",
      "game g(n) { draw when " + far + "  " + take + " }  lemma t(n): remoteness(n) >= 0",
      "game g(n) { ends when " + far + "  " + take + " }  lemma t(n): longest(n) == n",
      "game g(n) { " + take + " scores (if " + far + " then 9 else k) }  lemma t(n): score(n) <= 2",
      // These outcomes obey the equations.
      ring + "  lemma t(n) where n >= 10 ^ 12: lose(n) iff even(n)",
      "game g(n) { endless play draws  " + take +
          "  move up where n >= 10 ^ 12 and n % 3 == 0: n + 1  decreases n }"
          "  lemma t(n): (lose(n) iff n % 3 == 0) and not draw(n)",
      // The moves are symmetric, and an ending or a score is not.
      "game g(a, b) { ends when a + b == 10 ^ 9 and a < b  mover wins when a + b == 10 ^ 9  " + heaps +
          " }  lemma t(a, b) where a <= b: win(a, b) iff win(b, a)",
      "game g(a, b) { " + heaps +
          " scores (if b > 10 ^ 9 then 1 else 0) }  lemma t(a, b) where a <= b: score(a, b) == score(b, a)",
  };
  for (const std::string& text : texts) {
    SmtSession session(text);
    ASSERT_TRUE(session.soundness().is_proved) << text;
    EXPECT_NE(session.prove_last(200).verdict, Verdict::Proved) << text;
  }
}

TEST(SmtValues, RemotenessIsUndefinedAtADraw) {
  const Finding finding = SmtSession(tie + "lemma t(n) where n >= 2: remoteness(n) >= 0").prove_last();
  EXPECT_EQ(finding.verdict, Verdict::Undefined);
  EXPECT_EQ(finding.counterexample, Values{4});
}

TEST(SmtValues, KnowsTheRemotenessOfSeveralHeaps) {
  for (const std::string& text : {kayles + "lemma t(n): win(n) iff odd(remoteness(n))",
                                  take_away + "def r(a, b): remoteness(a & b)  lemma t(a, b): r(a, b) <= a + b"}) {
    const Finding finding = SmtSession(text).prove_last(2000);
    EXPECT_EQ(finding.verdict, Verdict::Proved) << text << ": " << finding.reason;
  }
  const std::string as_sum = "lemma t(a, b): remoteness(a & b) == remoteness(a) + remoteness(b)";
  EXPECT_NE(SmtSession(take_away + as_sum).prove_last(200).verdict, Verdict::Proved);
}

TEST(SmtValues, UnrollsAndChecksBits) {
  SmtSession session(tie + "lemma a(n): (lose(n) iff n % 5 == 0) and (draw(n) iff n % 5 in {1, 4})" + collect +
                     "lemma b(n): 0 <= score(n) <= 7");
  Budget budget(5000 * work_per_millisecond);
  EXPECT_EQ(session.prover().check_bit_vectors(0, {}, 8, budget).range, Integer(255));
  EXPECT_EQ(session.prover().unroll(0, 200, budget).range, Integer(200));
  EXPECT_EQ(session.prover().unroll(1, 200, budget).range, Integer(200));
}

TEST(SmtValues, AMeasureMentionsTheMoverOnlyIfItMust) {
  const std::vector<std::pair<std::string, std::string>> cases = {
      {uneven, "n"},
      {"game g(n) { players a, b  move pass by b: n  move down by a: n - 1 }", "n, mover"},
      {"game g(n) { players a, b  move pass by a: n  move down: n - 1 }", "n, 1 - mover"},
      {"game g(n) { endless play draws  move up: n + 1  decreases n }", ""},
  };
  for (const auto& [text, measure] : cases) {
    const SmtSession session(text);
    EXPECT_TRUE(session.soundness().is_proved) << text;
    EXPECT_EQ(session.soundness().proof->measure(session.module()), measure) << text;
  }
}

TEST(SmtValues, AScoreMattersOnlyWhereItsMoveIsLegal) {
  for (const char* text : {"game g(n) { move take(k) where k in 1..2: n - k scores floor(12 / (n - k + 1)) }",
                           "game g(n) { move take(k) where k >= 1: n - 1 scores k % 3 }"}) {
    EXPECT_TRUE(SmtSession(text).soundness().is_proved) << text;
  }
}

TEST(SmtValues, ShowsFaults) {
  const std::vector<std::pair<std::string, std::string>> cases = {
      {"game g(n) { move take(k): n - 1 scores k }", "1 has infinitely many options: `take` leads to 0 scoring"},
      {"game g(n) { move take: n - 1 scores floor(9 / (n - 1)) }", "undefined at n = 1"},
      {"game g(n) { endless play draws  move up(k): n + k }", "infinitely many options"},
      {"game g(n) { players a, b  move m by b: floor(5 / n) }", "undefined at mover = b, n = 0"},
      {"game g(n) { players a, b  move up by a: n + 1  move down by b: n - 1 }", "(a, 0) -> (b, 1) by up -> (a, 0)"},
  };
  for (const auto& [text, words] : cases) {
    const SmtSession session(text);
    EXPECT_FALSE(session.soundness().is_proved) << text;
    ASSERT_EQ(session.soundness().diagnostics.size(), 1) << text;
    EXPECT_NE(session.soundness().diagnostics[0].cause.find(words), std::string::npos) << session.soundness().reason;
  }
}

TEST(SmtValues, SuggestsEndlessPlayOnlyWhereItIsAllowed) {
  const std::vector<std::pair<std::string, bool>> cases = {
      {"game g(n) { move stay: n }  lemma t: remoteness(0) == 0", true},
      {"game g(n) { move stay: n }  lemma t: grundy(0) == 0", false},
      {"game g(n) { move stay: n }  lemma t: longest(0) == 0", false},
      {"game g(n) { move stay: n scores 1 }", true},
      {"game g(n) { move stay: n scores 1 }  lemma t: score(0) == 0", false},
      {"game g(n) { move copy: n & n }", false},
  };
  for (const auto& [text, is_suggested] : cases) {
    const SmtSession session(text);
    ASSERT_EQ(session.soundness().diagnostics.size(), 1) << text;
    EXPECT_EQ(session.soundness().diagnostics[0].mend.find("endless play draws") != std::string::npos, is_suggested)
        << text;
  }
}

}  // namespace
}  // namespace gameproof::testing
