// Positions solved through the public header.
#include <gtest/gtest.h>

#include "gameproof/gameproof.hpp"

namespace gameproof {
namespace {

using Texts = std::vector<std::string>;

const char* const games = R"(
  given most where most >= 1
  game handicap(n) where n >= 1 {
    players alice, bob
    ends when n == 1
    move diminish: n - 1
    move halve by bob: ceil(n / 2)
  }
  game tie(n) {
    draw when n == 1
    move take(k) where k in {2, 3}: n - k
  }
  game collect(n) { move take(k) where k in {5, most}: n - k scores k })";

TEST(ApiSolve, NamesTheWinnerAndLeavesOutTheMover) {
  const PositionReport report = solve_text(games, {.position = {"3"}, .mover = "alice"});
  EXPECT_TRUE(report.errors.empty());
  EXPECT_EQ(report.outcome, PositionReport::Outcome::Loss);
  EXPECT_EQ(report.winner, "bob");
  EXPECT_EQ(report.remoteness, "2");
  EXPECT_EQ(solve_text(games, {.position = {"2"}, .mover = "bob"}).moves.at(0).to, Texts{"1"});
}

TEST(ApiSolve, ReadsAFile) {
  EXPECT_EQ(solve_file("proofs/draws/tie.game", {.position = {"9"}}).outcome, PositionReport::Outcome::Draw);
  EXPECT_FALSE(solve_file("proofs/draws/missing.game", {.position = {"9"}}).errors.empty());
}

TEST(ApiSolve, TellsDrawsAndEndings) {
  const PositionReport report = solve_text(games, {.position = {"4"}, .game = "tie"});
  EXPECT_EQ(report.outcome, PositionReport::Outcome::Draw);
  EXPECT_EQ(report.moves.at(0).to, Texts{"1"});
  EXPECT_FALSE(report.ending);
  EXPECT_EQ(solve_text(games, {.position = {"1"}, .game = "tie"}).ending, "draw when n == 1");
}

TEST(ApiSolve, GivesTheScore) {
  const PositionReport report =
      solve_text(games, {.position = {"17"}, .game = "collect", .parameters = {{"most", "7"}}});
  EXPECT_EQ(report.score, "3");
  EXPECT_EQ(report.best_moves.at(0).to, Texts{"12"});
}

TEST(ApiSolve, ReportsBadInput) {
  const std::vector<std::pair<PositionQuery, std::string>> mistakes = {
      {{.position = {"3"}}, "names the player to move"},
      {{.position = {"0"}, .mover = "bob"}, "n >= 1"},
      {{.position = {"3"}, .mover = "bob", .game = "tie"}, "has no players"},
      {{.position = {"3"}, .game = "collect"}, "`most`"},
      {{.position = {"3"}, .game = "other"}, "choose from"},
      {{.game = "tie"}, "1 value"},
  };
  for (const auto& [query, mend] : mistakes) {
    const PositionReport report = solve_text(games, query);
    EXPECT_EQ(report.outcome, PositionReport::Outcome::Unknown);
    EXPECT_NE(report.errors.at(0).text.find(mend), std::string::npos) << report.errors.at(0).text;
  }
  EXPECT_EQ(solve_text("game g(n) { move stay: n }", {.position = {"1"}}).errors.at(0).line, 1U);
}

}  // namespace
}  // namespace gameproof
