// What the oracle reads from true claims, against the evaluator.
#include "checker/solutions.hpp"

#include <gtest/gtest.h>

#include "checker/support.hpp"

namespace gameproof::checker {
namespace {

constexpr int largest_heap = 30;

/// Takes all the claims as facts. Gives the number of small positions whose value follows, each of which must be right.
int answered(const std::string& text, ValueKind kind = ValueKind::Outcome) {
  language::Document document = language::read_text(text);
  EXPECT_FALSE(document.has_errors()) << text;
  Engines engines(document.module, untimed());
  Budget budget;
  for (ClaimId claim = 0; claim < engines.declared_claims(); ++claim) engines.add_fact(claim, budget);
  FactOracle oracle(engines, budget);
  evaluator::Evaluator reference(document.module, evaluator::Mode::Plain);
  std::vector<Values> positions;
  reference.for_each_position(0, largest_heap, budget, [&](const Values& position) { positions.push_back(position); });
  int count = 0;
  for (const Values& position : positions) {
    const std::optional<Integer> value = oracle.value(0, kind, position);
    if (!value) continue;
    EXPECT_EQ(*value, reference.value(0, kind, position, budget)) << to_string(position) << " in " << text;
    ++count;
  }
  return count;
}

const std::string tie = "game tie(n) { draw when n == 1\n move take(k) where k in {2, 3}: n - k }\n";
const std::string uneven = R"(game uneven(n) {
    players left, right
    move a(k) by left where k in {1, 4}: n - k
    move b(k) by right where k in {2, 3}: n - k
  }
)";

TEST(FactOracle, WithDrawsTheLosersOrTheWinnersGiveTheRestByOneMove) {
  EXPECT_EQ(answered(tie + "lemma a(n): lose(n) iff n % 5 == 0"), 31);
  EXPECT_EQ(answered(tie + "lemma a(n): n % 5 in {2, 3} iff win(n)"), 31);
  EXPECT_EQ(answered(tie + "lemma a(n): (lose(n) iff n % 5 == 0) and (win(n) iff n % 5 in {2, 3})"), 31);
}

TEST(FactOracle, TheDrawsAloneLeaveWinnersAndLosersOpen) {
  const int count = answered(tie + "lemma a(n): draw(n) iff n % 5 in {1, 4}");
  EXPECT_GE(count, 12);
  EXPECT_LT(count, 31);
}

TEST(FactOracle, AClaimAboutOnePlayerSaysNothingOfTheOtherAtTheSamePosition) {
  // Right's positions follow by one move, from 15 on. At 14 one move to a loser is enough. The rest have no move.
  EXPECT_EQ(answered(uneven + "lemma a(n) where n >= 12: lose(left, n)"), 19 + 17 + 3);
  EXPECT_EQ(answered(uneven + "lemma a(n): n >= 12 implies not win(left, n)"), 19 + 17 + 3);
}

TEST(FactOracle, ReadsLengthsAndScores) {
  const std::string game = "game g(n) { move take(k) where k in 1..3: n - k scores 2 }\n";
  const std::string lengths = game + "lemma a(n): longest(n) == n and ceil(n / 3) == shortest(n)";
  EXPECT_EQ(answered(lengths, ValueKind::Longest), 31);
  EXPECT_EQ(answered(lengths, ValueKind::Shortest), 31);
  EXPECT_EQ(answered(lengths, ValueKind::Outcome), 0);
  EXPECT_EQ(answered(game + "lemma a(n): score(n) == 2 * min(n % 4, 1)", ValueKind::Score), 31);
  EXPECT_EQ(answered(tie + "lemma a(n) where n % 5 in {1, 4}: draw(n)", ValueKind::Remoteness), 12);
}

}  // namespace
}  // namespace gameproof::checker
