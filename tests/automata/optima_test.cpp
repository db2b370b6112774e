// Lengths of play, and scores.
#include <fmt/core.h>
#include <gtest/gtest.h>

#include "automata/proof/proof.hpp"
#include "automata/verdicts.hpp"

namespace gameproof::automata {
namespace {

using testing::Decided;
using testing::expect_breaches;
using testing::expect_verdicts;

const std::string take_3 = "game take(n) { move take(k) where 1 <= k <= 3: n - k }";
const std::string halving =
    "game halving(n) where n >= 1 { ends when n == 1  move less: n - 1  move halve: ceil(n / 2) }";
const std::string cutting = "game cut(n) where n >= 1 { move cut(i): i & n - i }";
/// Each move costs its mover a point.
const std::string toll = "game toll(n) { move pay: n - 1 scores -1 }";
const std::string rounds = "lemma rounds(n): remoteness(n) == 2 * floor(n / 4) + min(n % 4, 1)";

TEST(Optima, LengthsOfPlay) {
  expect_verdicts({
      {take_3 + "lemma a(n): shortest(n) == ceil(n / 3) and longest(n) == n  lemma b(n): longest(n) < shortest(n) + 99",
       "proved; refuted 149"},
      {take_3 + "lemma a(n): longest(n) == n and shortest(n) == ceil(longest(n) / 3)", "proved"},
      {take_3 + "lemma a(n): shortest(n) == ceil(longest(n) / 3) and longest(n) == n", "proved"},
      {take_3 + "lemma a(n): longest(n) == n  lemma b(a, b): longest(a & b & 1) == a + b + 1"
                "  lemma c(n): longest(n - 1) >= 0",
       "proved; proved; undefined 0"},
      {cutting + "lemma a(n) where n >= 1: shortest(n) == n - 1 and longest(n) == n - 1", "proved"},
      {"game g(x: int) where x <= 5 { move up: x + 1 }  lemma a(x: int) where x <= 5: longest(x) == 5 - x", "proved"},
      {"game g(a, b) { move l: (a - 1, b)  move r: (a, b - 1)  move both: (a - 1, b - 1) }"
       "lemma a(a, b) where a <= b: shortest(a, b) == b  lemma b(a, b): shortest(a, b) == max(a, b)",
       "proved; proved"},
      // The odd heaps follow from the even ones.
      {"game g(n) { move take: n - 1 }  lemma a(n): longest(2 * n) == 2 * n  lemma b(n): longest(n) == n",
       "proved; proved"},
  });
}

TEST(Optima, LengthsThatCountDigits) {
  Decided decided(halving +
                  "lemma a(n) where n >= 1: shortest(n) == bit_length(n - 1)"
                  "  lemma b(n) where n >= 2: shortest(2 * n) == shortest(n) + 1"
                  "  lemma c(n) where n >= 1: shortest(n) <= 70");
  EXPECT_EQ(decided.summaries(), "proved; proved; refuted " + (power(2, 70) + 1).to_string());
  EXPECT_EQ(decided.decider.value(0, ValueKind::Shortest, {power(2, 1000) + 1}), Integer(1001));
  expect_verdicts(
      {{"game g(n) { ends when n == 0  move drop: floor(n / 10) }"
        "lemma a(n) where n >= 1: remoteness(n) == digit_count(n, 10)",
        "proved"}});
}

TEST(Optima, Remoteness) {
  const std::string tie = "game tie(n) { draw when n == 1  move take: n - 2 }";
  expect_verdicts({
      {take_3 + rounds + "  lemma b(n): win(n) iff odd(remoteness(n))", "proved; proved"},
      {take_3 + "game m = take with { misere }"
                "lemma a(n) where n >= 1: remoteness(n) == 2 * floor((n - 1) / 4) + min((n - 1) % 4, 1) + 1",
       "proved"},
      {tie + "lemma a(n): remoteness(2 * n) == n and draw(2 * n + 1)  lemma b(n): remoteness(n) >= 0",
       "proved; undefined 1"},
      // Some ends are won and some lost, so parity tells nothing.
      {"game g(n) { mover wins when n == 1  move take: n - 2 }  lemma a(n): remoteness(n) == floor(n / 2)"
       "  lemma b(n): win(n) iff n % 4 in {1, 2}  lemma c(n): remoteness(n) == floor(n / 2)",
       "unknown; proved; proved"},
      // That of a compound game is no sum.
      {take_3 + rounds + "  lemma b(n): remoteness(n & 1) == remoteness(n) + 1", "proved; unknown"},
      {cutting + "lemma a(n) where n >= 1: remoteness(n) == n - 1", "unknown"},
  });
}

TEST(Optima, Scores) {
  expect_verdicts({
      {toll + "lemma a(n): score(n) == -(n % 2)  lemma b(n): score(n + 2) == score(n)  lemma c(n): score(n) >= 0",
       "proved; proved; refuted 1"},
      {"game g(n) { move take: n - 1 scores -n }  lemma a(n): score(n) == -ceil(n / 2)  lemma b(n): score(n) > -1000",
       "proved; refuted 1999"},
      {"game g(n) { move take(k) where k in {1, 3} and n >= 3: n - k scores 500 * k - 2000 * (k - 1) }"
       "lemma a(n) where n >= 2: score(n) == 500 * (n % 2)",
       "proved"},
      // One target is reached with several scores.
      {"game g(n) { move take(j: int) where -2 <= j <= 3: n - 1 scores j }  lemma a(n): score(n) == 3 * (n % 2)",
       "proved"},
      {"game g(n) { move take(k) where 1 <= k <= 2: n - k scores k * k  move free: n - 1 }"
       "lemma a(n): score(n) == (if n % 4 == 0 then 0 else if n % 4 == 1 then 1 else if n % 4 == 2 then 4 else 3)",
       "proved"},
      {"given k where 1 <= k <= 3  game g(n) { move take: n - 1 scores k * k * n - k * k * (n - 1) }"
       "lemma a(n): score(n) == k * k * (n % 2)",
       "proved"},
      // A score outside the logic is no obstacle to the outcomes.
      {"game g(n) { move take: n - 1 scores n * n }  lemma a(n): lose(n) iff even(n)  lemma b(n): score(n) == n",
       "proved; unknown"},
  });
}

TEST(Optima, AValueThatIsNotTheBestOrIsNotAttainedBreaksTheEquation) {
  const auto far = [](const std::string& game, const char* name, const char* rule) {
    return fmt::format("{} game far = {} with {{ {} }}  ", game, name, rule);
  };
  const std::string score = "lemma a(n): score(n) == -(n % 2)";
  expect_breaches({
      {take_3 + "lemma a(n): longest(n) == n + 1", "0"},
      {take_3 + "lemma a(n): longest(n) == 2 * n", "1"},
      {take_3 + "lemma a(n): longest(n) == ceil(n / 3)", "2"},
      {take_3 + "lemma a(n): shortest(n) == n", "2"},
      {take_3 + "lemma a(n): shortest(n) == min(n, 1)", "4"},
      {take_3 + "lemma a(n): shortest(n) == bit_length(n)", "2"},
      {cutting + "lemma a(n) where n >= 1: shortest(n) == min(n - 1, 5)", "7"},
      {far(take_3, "take", "move jump where n == 10 ^ 9: 7") + "lemma a(n): shortest(n) == ceil(n / 3)", "1000000000"},
      {far(take_3, "take", "ends when n == 10 ^ 9") + "lemma a(n): longest(n) == n", "1000000000"},
      {far(take_3, "take", "move jump where n == 10 ^ 9 + 1: 8") + rounds, "1000000001"},
      {far(take_3, "take", "move jump where n == 10 ^ 9: 8") + rounds, "1000000000"},
      {far(toll, "toll", "move bonus where n == 10 ^ 9: 0 scores 1") + score, "1000000000"},
      {far(toll, "toll", "move free where n == 10 ^ 9 + 1: 0") + score, "1000000001"},
  });
}

TEST(Optima, HintsAreCheckedNotTrusted) {
  struct Liar : testing::NoHints {
    std::optional<Integer> value(GameId /*game*/, ValueKind /*kind*/, const Values& position) override {
      return position[0] == 1 ? 2 : position[0] + 1;
    }
  } liar;
  const Module module = testing::read_module(take_3 + "lemma a(n) where n >= 5: longest(n) == n + 1");
  Budget budget;
  EXPECT_EQ(Decider(module, liar).decide(0, {}, budget).verdict, Verdict::Unknown);
}

TEST(Optima, AnswersAtHugePositions) {
  Decided decided(
      "game g(n) { move take: n - 1 scores -n }  lemma a(n): score(n) == -ceil(n / 2)  lemma b(n): lose(n) iff "
      "even(n)");
  const Integer half = power(10, 500);
  EXPECT_EQ(decided.decider.value(0, ValueKind::Score, {2 * half}), -half);
  EXPECT_EQ(decided.decider.value(0, ValueKind::Score, {-1}), std::nullopt);
  EXPECT_EQ(decided.decider.value(0, ValueKind::Longest, {4}), std::nullopt);
  Budget budget;
  EXPECT_EQ(decided.decider.winning_moves(0, {half + 1}, 9, budget).value().moves.at(0).score, -half - 1);
}

TEST(Optima, AProofHoldsOnlyTheValuesThatItUses) {
  const Decided decided(take_3 + "lemma a(n): longest(n) == n  " + rounds +
                        "  lemma b(n): remoteness(n + 4) > remoteness(n)  lemma c(n): longest(n + 1) > 0");
  const auto equations = [&](ClaimId claim) {
    const auto& proof = dynamic_cast<const AutomataProof&>(*decided.findings[claim].proof);
    return mapped(proof.solutions, [](const auto& step) { return step->check.equation; });
  };
  EXPECT_EQ(equations(2), (std::vector{Equation::NormalPlay, Equation::Remoteness}));
  EXPECT_EQ(decided.findings[2].lemmas, std::vector<ClaimId>{1});
  EXPECT_EQ(equations(3), std::vector{Equation::MostMoves});
  EXPECT_EQ(decided.findings[3].lemmas, std::vector<ClaimId>{0});
}

}  // namespace
}  // namespace gameproof::automata
