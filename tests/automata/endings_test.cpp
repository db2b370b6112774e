// Players, named endings, draws and endless play.
#include <fmt/core.h>
#include <gtest/gtest.h>

#include "automata/verdicts.hpp"

namespace gameproof::automata {
namespace {

using testing::Decided;
using testing::expect_breaches;
using testing::expect_verdicts;

const std::string tie = "game tie(n) { draw when n == 1  move take(k) where k in {2, 3}: n - k }";
const std::string poker = R"(game poker(n, mine, yours) {
  endless play draws
  move take(k) where k >= 1: (n - k, yours, mine + k)
  move put(k) where k >= 1: (n + k, yours, mine - k)
})";
const std::string ring =
    "game ring(n) { endless play draws  move out where even(n): n + 1  move back where odd(n): n - 1 }";

/// The last claim, with those before it taken as proved.
Finding with_facts(const Module& module, Decider& decider) {
  std::vector<ClaimId> facts;
  while (facts.size() + 1 < module.claims.size()) facts.push_back(facts.size());
  Budget budget;
  return decider.decide(facts.size(), facts, budget);
}

Finding with_facts(const std::string& text) {
  const Module module = testing::read_module(text);
  testing::NoHints hints;
  Decider decider(module, hints);
  return with_facts(module, decider);
}

TEST(Endings, TheFirstThatHoldsDecides) {
  const std::string take = " move take: n - 1 }";
  expect_verdicts({
      {"game g(n) { mover wins when n == 0" + take + "lemma a(n): win(n) iff even(n)", "proved"},
      {"game g(n) { ends when n == 0  mover wins when n == 0" + take + "lemma a(n): win(n) iff odd(n)", "proved"},
      {"game g(n) { mover wins when n == 0  draw when n <= 1" + take + "lemma a(n): draw(n) iff n >= 1", "proved"},
      {"game g(n) { misere  draw when n == 4" + take + "lemma a(n): lose(n) iff n in {1, 3}  lemma b(n): not draw(n)",
       "proved; refuted 4"},
      {"game g(n) { misere  players a, b  a wins when n == 0" + take + "lemma c(n): win(a, n) and lose(b, n)",
       "proved"},
      {"game g(n) {" + take + "lemma a(n): not draw(n) and not draw(n & 3)  lemma b(n): not draw(n - 1)",
       "proved; undefined 0"},
  });
}

TEST(Endings, OneOutcomeGivesTheOthers) {
  const std::string rest =
      "  lemma b(n): (win(n) iff n % 5 in {2, 3}) and not lose(5 * n + 1)  lemma c(n): lose(n) iff "
      "not win(n)";
  for (const char* stated : {"lose(n) iff n % 5 == 0", "draw(n) iff n % 5 in {1, 4}", "win(n) iff n % 5 in {2, 3}"}) {
    Decided decided(fmt::format("{} lemma a(n): {}{}", tie, stated, rest));
    EXPECT_EQ(decided.summaries(), "proved; proved; refuted 1") << stated;
    const Integer far = power(10, 100);
    EXPECT_EQ(decided.decider.outcome(0, {far}), Outcome::Loss);
    EXPECT_EQ(decided.decider.outcome(0, {far + 1}), Outcome::Draw);
    EXPECT_EQ(decided.decider.outcome(0, {far + 2}), Outcome::Win);
    Budget budget;
    EXPECT_TRUE(decided.decider.winning_moves(0, {far + 4}, 9, budget).value().moves.empty());
    EXPECT_EQ(decided.decider.winning_moves(0, {far + 3}, 9, budget).value().moves.size(), 1U);
  }
}

TEST(Endings, AnEndingFarOutBreaksTheEquation) {
  const std::string solution = " }  lemma a(n): (lose(n) iff n % 5 == 0) and (win(n) iff n % 5 in {2, 3})";
  const auto with = [&](const char* rule) { return tie + "game far = tie with { " + rule + solution; };
  expect_breaches({
      {with("draw when n == 10 ^ 9"), "1000000000"},
      {with("draw when n == 10 ^ 9 + 2"), "1000000002"},
      {with("mover wins when n == 10 ^ 9"), "1000000000"},
      {with("mover wins when n == 10 ^ 9 + 1"), "1000000001"},
      {with("ends when n == 10 ^ 9 + 1"), "1000000001"},
      {with("move jump where n == 10 ^ 9: 1"), "1000000000"},
      {with("move jump where n == 10 ^ 9 + 1: 0"), "1000000001"},
  });
}

TEST(Endings, ReasonsNameThePlayer) {
  const Decided decided(
      "game g(n) { players left, right  move take: n - 1  move pass by right where n == 78: n - 2 }"
      "lemma a(p, n) where p <= 1: lose(p, n) iff even(n)");
  EXPECT_NE(decided.findings[0].reason.find("at (right, 78)"), std::string::npos) << decided.findings[0].reason;
}

TEST(EndlessPlay, ObeyingTheEquationProvesNothing) {
  expect_verdicts({
      {ring + "lemma a(n): lose(n) iff even(n)", "refuted 0"},
      {ring + "lemma a(n): draw(n)  lemma b(n): remoteness(n) == n % 2", "proved; undefined 0"},
      {ring + "lemma a(n): legal(2 * n -> 2 * n + 1) and position(n)", "proved"},
  });
  // Both are true, but a rank is needed to show it.
  for (const char* body : {"lose(n, a, b) iff n == 0", "remoteness(n, a, b) % 2 == min(n, 1)"}) {
    const Finding finding = with_facts(poker + "lemma l(n, a, b): " + body);
    EXPECT_EQ(finding.verdict, Verdict::Unknown);
    EXPECT_NE(finding.reason.find("may go on for ever"), std::string::npos) << finding.reason;
  }
}

TEST(EndlessPlay, TakesNoHintsAndNoMirrorImages) {
  struct Liar : testing::NoHints {
    std::optional<Integer> value(GameId /*game*/, ValueKind /*kind*/, const Values& position) override {
      return position.back() == 0 ? 0 : 1;
    }
  } liar;
  // The fact leaves out only a loop, and the hints for that would obey the equation.
  const Module module = testing::read_module(
      "game g(n, s) where s <= 1 { endless play draws  move down where n != 9 and n != 10 and s == 0: (n - 1, 0)"
      "  move turn where n == 9: (n, 1 - s) }"
      "lemma most(n, s) where s <= 1 and n != 9: (lose(n, s) iff s == 1 or even(n)) and not draw(n, s)"
      "lemma loop: lose(9, 0)");
  Decider decider(module, liar);
  EXPECT_EQ(testing::summary(with_facts(module, decider)), "refuted");
  EXPECT_EQ(decider.outcome(0, {9, 1}), Outcome::Draw);

  const Finding mirrored = with_facts(
      "game g(a, b) { endless play draws  move down where a > b: (a - 1, b)  move wait where a < b: (a, b) }"
      "lemma half(a, b) where a >= b: (lose(a, b) iff even(a - b)) and not draw(a, b)  lemma l: lose(0, 2)");
  EXPECT_EQ(testing::summary(mirrored), "refuted");
}

TEST(EndlessPlay, IsSolvedByProvedFacts) {
  const std::string losers = poker + "lemma other(n): n >= 0  lemma losers(n, a, b): lose(n, a, b) iff n == 0  ";
  const Finding finding = with_facts(losers + "lemma l(n, a, b): win(n + 1, a, b) and not draw(n, a, b)");
  EXPECT_EQ(finding.verdict, Verdict::Proved);
  EXPECT_EQ(finding.lemmas, std::vector<ClaimId>{1});
  EXPECT_EQ(testing::summary(with_facts(losers + "lemma l(n, a, b): win(n, a, b) or a < 10 ^ 9")),
            "refuted (0, 1000000000, 0)");
  EXPECT_EQ(testing::summary(with_facts(poker + "lemma some(n, a, b) where b < 9: lose(0, a, b)"
                                                "lemma l(n, a, b): not draw(n, a, b)")),
            "unknown");
}

TEST(EndlessPlay, RemotenessIsCheckedOutsideTheDraws) {
  const std::string game =
      "game g(n) { endless play draws  move down where even(n): n - 2  move wait where odd(n): n }"
      "lemma losers(n): lose(n) iff n % 4 == 0  ";
  EXPECT_EQ(testing::summary(with_facts(game + "lemma l(n): remoteness(2 * n) == n")), "proved");
  EXPECT_EQ(testing::summary(with_facts(game + "lemma l(n): remoteness(2 * n) == n + 2")), "unknown");
  const Module module = testing::read_module(game + "lemma l(n): 2 * remoteness(n) == n or odd(n)");
  testing::NoHints hints;
  Decider decider(module, hints);
  const Finding finding = with_facts(module, decider);
  EXPECT_EQ(testing::summary(finding), "undefined 1");
  EXPECT_EQ(finding.lemmas, std::vector<ClaimId>{0});
  EXPECT_EQ(decider.value(0, ValueKind::Remoteness, {1001}), Integer(no_remoteness));
}

}  // namespace
}  // namespace gameproof::automata
