// Givens as coordinates, givens with few values as numbers, and the refusal of whatever needs lists.
#include <gtest/gtest.h>

#include "automata/support.hpp"

namespace gameproof::testing {
namespace {

const std::string up_to = "given k where k >= 1  game g(n) { move take(j) where 1 <= j <= k: n - j }\n";

TEST(AutomataGivens, AreCoordinatesOfEachHeap) {
  EXPECT_EQ(Decided("given k  game g(n) { move cut(i) where n > k and i < n: i & 0 }\n"
                    "lemma values(n): grundy(n) == max(n - k, 0)\n"
                    "lemma pairs(a, b): lose(a & b) iff a == b or max(a, b) <= k\n"
                    "lemma order(n) where n > k: legal(n -> 0 & n - 1)\n"
                    "fallacy always(n) where n >= 1: legal(n -> 0 & n - 1)")
                .summaries(),
            "proved; proved; proved; refuted (1, 1)");
}

TEST(AutomataGivens, WithFewValuesAreTakenOneByOne) {
  const Decided decided(up_to +
                        "lemma few(n) where k <= 4: grundy(n) == n % (k + 1)\n"
                        "lemma far where k == 3: lose(10 ^ 30)\n"
                        "fallacy other where k <= 4: lose(10 ^ 30)\n"
                        "lemma all(n): grundy(n) == n % (k + 1)\n"
                        "lemma next where k == 4 or k == 5: lose(10 ^ 30)");
  EXPECT_EQ(decided.summaries(), "proved; proved; refuted 2; unknown; unknown");
  EXPECT_TRUE(decided.findings[2].is_smallest);
  const std::vector<OutlineStep> outline = decided.findings[1].proof->outline(decided.module);
  EXPECT_EQ(outline.front().text, "Let `k = 3`.");
  EXPECT_EQ(decided.findings[1].lemmas, std::vector<ClaimId>{0});
}

TEST(AutomataGivens, OthersStayOpenBesideThem) {
  EXPECT_EQ(Decided("given t  given k: int where -1 <= k <= 1\n"
                    "game g(p) where p <= t { move add(j) where 1 <= j <= k + 2: p + j }\n"
                    "lemma x(p) where p <= t: lose(p) iff (t - p) % (k + 3) == 0\n"
                    "lemma y(p) where p <= t: k * p <= t")
                .summaries(),
            "proved; proved");
}

TEST(AutomataGivens, NoValueIsPassedOverWhereTheConditionIsUndefined) {
  const std::string solved = up_to + "lemma x(n) where k == 3: lose(n) iff n % 4 == 0\n";
  EXPECT_EQ(Decided(solved + "lemma y(n) where k == 3: lose(4 * n)").summaries(), "proved; proved");
  EXPECT_EQ(Decided(solved + "lemma y(n) where ctz(abs(k - 1000)) >= 0 and k == 3: lose(4 * n)").summaries(),
            "proved; unknown");
  EXPECT_EQ(Decided(solved + "lemma y(n) where 1 % (k * k - 1) >= 0 and k == 3: lose(4 * n)").summaries(),
            "proved; unknown");
}

TEST(AutomataLists, AreRefusedAsAreMisereSums) {
  const Decided decided(
      "game g(n) { misere  move take(k) where k >= 1: n - k }\n"
      "fallacy twins(n): lose(n & n)  lemma sums(h: list): sum(h) >= 0  lemma plain(n): lose(n) iff n == 1");
  EXPECT_EQ(decided.summaries(), "unknown; unknown; proved");
  NoHints hints;
  automata::Decider decider(decided.module, hints);
  Budget budget;
  const Finding finding = decider.decide(2, {0, 1}, budget);
  EXPECT_EQ(finding.verdict, Verdict::Proved);
  EXPECT_TRUE(finding.lemmas.empty());
}

}  // namespace
}  // namespace gameproof::testing
