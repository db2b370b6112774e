// What the reader says about mistakes with players, endings, endless play and scores.
#include <gtest/gtest.h>

#include "core/limits.hpp"
#include "language/mistakes.hpp"

namespace gameproof::language {
namespace {

const std::string duel = "game g(n) { players alice, bob  move down: n - 1 }\n";
const std::string plain = "game g(n) { move down: n - 1 }\n";

std::string with_rule(const std::string& rule) { return "game g(n) {\n  move down: n - 1\n  " + rule + "\n}\n"; }
std::string in_duel(const std::string& rule) { return with_rule("players alice, bob\n  " + rule); }

TEST(PlayerDiagnostics, NearMissesGetTheRightSpelling) {
  expect_only({
      {in_duel("@alice wins if n == 0"), "`alice wins when condition`"},
      {in_duel("@alice win when n == 0"), "`alice wins when condition`"},
      {in_duel("@bob loses when n == 0"), "names the winner"},
      {with_rule("@wins when n == 0"), "`mover wins when condition`"},
      {with_rule("@win when n == 0"), "`mover wins when condition`"},
      {with_rule("@draws when n == 0"), "`draw when condition`"},
      {with_rule("@draw if n == 0"), "`draw when condition`"},
      {with_rule("@endless play"), "`endless play draws`"},
      {with_rule("@endless play is a draw"), "`endless play draws`"},
      {with_rule("@player a, b"), "`players alice, bob`"},
      {with_rule("players a @b") + "lemma t: win(a, 1)", "comma"},
      {with_rule("players a @and b"), "comma"},
      {with_rule("players @a"), "two players"},
      {with_rule("players a, b, @c") + "lemma t: win(c, 1) and a < b", "two players"},
      {with_rule("move m(k): n - k @score k"), "n - k scores k"},
      {with_rule("move m(k): n - k scores k @scores 1"), "once"},
      {with_rule("move m(k) @scores k: n - k"), "follows a move's target"},
      {with_rule("move m: let d = 2: n - d scores @d"), "ends at `scores`"},
      {with_rule("move m: n - 2 scores @n > 2"), "an integer is needed"},
      {in_duel("move m(k) where k > 0 @by bob: n - k"), "by player where"},
      {in_duel("move m by bob@(k): n - k"), "by player where"},
      {in_duel("move m: n - 2 @by bob"), "by player where"},
      {in_duel("move by @bob: n - 2"), "by player where"},
      {in_duel("move m by alice@, bob: n - 2"), "belongs to both"},
      {plain + "@endless play draws", "outside a game"},
  });
}

TEST(PlayerDiagnostics, PlayersAreKnownAndDistinct) {
  expect_only({
      {in_duel("move m by @alic: n - 2"), "did you mean `alice`?"},
      {in_duel("@carol wins when n == 0"), "write `alice` or `bob`"},
      {in_duel("move m by @mover: n - 2"), "belongs to both"},
      {with_rule("move m by @alice: n - 2"), "no `players`"},
      {with_rule("@alice wins when n == 0"), "no `players`"},
      {with_rule("move m: n - @mover"), "only in a game with `players`"},
      {with_rule("players @a, a"), "same name"},
      {with_rule("players @mover, b"), "whichever player"},
      {in_duel("@players alice, bob"), "only one `players`"},
      {with_rule("endless play draws  @endless play draws"), "only one"},
      {in_duel("move m(@bob): n - 2"), "hide the player"},
      {"game g(a, @b) { players b, c }", "hide the player"},
      {"game g(@mover) { players b, c }", "already a variable"},
      {"const b = 1  " + with_rule("players a, @b") + "lemma t: win(a, 1)", "already the const"},
      {"const mover = 1  " + with_rule("players @a, b"), "already the const"},
      {duel + "game h(n) { players @bob, alice }", "same order"},
      {duel + "game h(n) { players carol, @bob }", "same order"},
      {duel + "game h = g with { players @left, right }", "inherits the players"},
      {plain + "game h = g with { players m, @n }", "already a coordinate"},
      {"game g(mover) {}  game h = g with { players @a, b }", "already a coordinate"},
  });
}

TEST(PlayerDiagnostics, QueriesTakeThePlayerAndTargetsDoNot) {
  expect_only({
      {duel + "lemma t(n): win(@n)", "write `win(alice, n)`"},
      {duel + "lemma t(n): remoteness(@n) > 0", "write `remoteness(alice, n)`"},
      {duel + "lemma t(n): legal(@n -> 1)", "`legal(alice, n -> ...)`"},
      {duel + "lemma t(n): lose(@alice)", "the player to move and 1 coordinate"},
      {duel + "lemma t(n): legal(alice, n -> @bob, 1)", "names no player"},
      {in_duel("move m: (@bob, n - 2)"), "names no player"},
      {duel + "game h(n) {}  lemma t: win(@bob, 1)", "has no `players`"},
      {duel + "lemma t(n): win(@2, n)", "is 0 or 1"},
      {duel + "const p = -1  lemma t(n): 0 <= longest(@p, n) <= 1", "write `alice` or `bob`"},
  });
}

TEST(PlayerDiagnostics, QuestionsInOtherWordsGetTheRightOnes) {
  expect_only({
      {plain + "lemma t: @length(3) == 3", "`shortest`, `longest` or `remoteness`"},
      {plain + "lemma t: @length([3]) == 1", "write `len(h)`"},
      {"lemma t: @length(3) == 1", "write `len(h)`"},
      {duel + "lemma t: alice @wins(5)", "write `win(alice, 5)`"},
      {duel + "lemma t(n): bob @loses(n + 1)", "write `lose(bob, ...)`"},
      {duel + "lemma t: @winner(bob, 5)", "write `win(bob, 5)`"},
      {duel + "lemma t(n): @winner(n) == bob", "write `win(alice, n)`"},
      {plain + "lemma t: @loser(5)", "write `lose(5)`"},
  });
}

TEST(PlayerDiagnostics, APlayerInTheWrongPlaceGetsAWarning) {
  expect_only({{duel + "lemma t(n): win(n, @bob)", "as in `win(bob, n)`"}}, Severity::Warning);
  EXPECT_EQ(shown(read_text(duel + "lemma t: win(alice, bob) and win(1 - bob, bob)")), "");
}

TEST(PlayerDiagnostics, OnlyPlainGamesHaveSums) {
  expect_only({
      {duel + "lemma t: @grundy(alice, 1) == 1", "has `players`"},
      {duel + "lemma t: win(alice, @1 & 2)", "side by side"},
      {duel + "lemma t: win(alice, @[1, 2])", "side by side"},
      {with_rule("draw when n == 0") + "lemma t: draw(@[1, 2])", "has `draw when`"},
      {with_rule("mover wins when n == 0") + "lemma t: @grundy(1) == 1", "has `mover wins when`"},
      {with_rule("move split: @1 & n - 2  endless play draws"), "has `endless play draws`"},
      {in_duel("move split: @[1, n - 2]"), "has `players`"},
      {with_rule("move split: 1 & n - 2") + "game @h = g with { players a, b }", "inherits a move that splits"},
  });
}

TEST(PlayerDiagnostics, LengthsAndScoresNeedAMeaning) {
  const std::string endless = with_rule("move m: n + 1 scores 1  endless play draws");
  expect_only({
      {endless + "lemma t: @shortest(1) == remoteness(1)", "use `remoteness`"},
      {endless + "lemma t: @g.longest(1) == 1", "endless play"},
      {endless + "lemma t: @score(1) == 1", "endless play"},
      {plain + "lemma t: @score(1) == 1", "no move with `scores`"},
      {with_rule("move m: n - 2 scores @x") + "lemma t: score(1) == 1", "unknown name"},
      {with_rule("move m: 1 & 1 scores 1") + "lemma t: @score(1) == 1", "splits heaps"},
      {with_rule("move m: 0 scores 1") + "lemma t: score(@1 & 2) == 1", "not several heaps"},
      {with_rule("ends when @draw(n)"), "cannot stand in the rules"},
      {plain + "lemma t: @remotness(1) == 1", "did you mean `remoteness`?"},
      {plain + "lemma t: @draw() ", "has 1 coordinate"},
  });
}

TEST(PlayerDiagnostics, LoweringStaysWithinTheLimits) {
  std::string coordinates = "x";
  for (std::size_t i = 1; i < limits::variables; ++i) coordinates += ", x" + std::to_string(i);
  std::string nested = "@legal(0, 1 -> 0)";
  for (int depth = 0; depth < 6; ++depth) nested.insert(0, "legal((if ").append(" then 0 else 1), 1 -> 0)");
  expect_only({
      {"game g(" + coordinates + ") {}  game @h = g with { players a, b }", "limit of 64 variables"},
      {duel + "lemma t: " + nested, "limit of 6"},
  });
}

}  // namespace
}  // namespace gameproof::language
