// Games between two linear games: what a bracket proves, and that it is never taken for the game itself.
#include <gtest/gtest.h>

#include "automata/support.hpp"
#include "core/text.hpp"
#include "core/vectors.hpp"

namespace gameproof::automata {
namespace {

const std::string coprime = "game g(n) { move take(k) where 1 <= k <= n and gcd(n, k) == 1: n - k }";
const std::string odd_squares =
    "game g(n) { move take(k) where k <= n and (exists j where j <= k: odd(j) and j * j == k): n - k }";

struct Bracketed {
  explicit Bracketed(const std::string& text) : module(testing::read_module(text)) {
    const Override allowed = decider.allow_brackets();
    summaries = joined(mapped(testing::decide_all(decider, module), testing::summary), "; ");
  }

  Module module;
  testing::NoHints hints;
  Decider decider{module, hints};
  std::string summaries;
};

TEST(Bracket, NeedsLeave) {
  testing::Decided decided(coprime + "lemma a(n): lose(n) iff even(n)");
  EXPECT_EQ(decided.summaries(), "unknown");
  EXPECT_TRUE(decided.decider.may_bracket(0));
}

TEST(Bracket, ProvesSolutionsThatDoNotDependOnTheDoubtfulMoves) {
  const std::vector<std::string> files = {
      coprime + "lemma a(n): lose(n) iff even(n)",
      odd_squares + "lemma a(n): grundy(n) == n % 2",
      R"(game g(n) where n >= 1 { move m(d) where 1 <= d < n and d divides n: n - d }
      lemma a(n) where n >= 1: lose(n) iff odd(n))",
      "game g(n) { move m(k) where k == 1 or is_prime(k): n - k }  lemma a(n): grundy(n) == n % 4",
      "game g(n) { move m(i, j) where odd(i) and odd(j): n - i * j  misere }  lemma a(n): lose(n) iff odd(n)",
      R"(game g(n) where n >= 1 { move m(k) where 1 <= k < n and k divides n: k & n - k }
      lemma a(n) where n >= 1: grundy(n) == (n + 1) % 2)",
      R"(game g(a, b) {
        move left(k) where k >= 1: (a - k, b)  move right(k) where k >= 1: (a, b - k)
        move both(k) where 1 <= k < min(a, b) and (max(a, b) - k) % (min(a, b) - k) == abs(a - b): (a - k, b - k)
      }
      lemma a(a, b) where a <= b: lose(a, b) iff b == 0 or a == floor(phi * (b - a)) + 1)"};
  for (const std::string& file : files) EXPECT_EQ(Bracketed(file).summaries, "proved") << file;
}

/// Each claim is true of the game with the sure moves, or of that with the possible ones, and false only far out.
TEST(Bracket, ProvesNothingOfOneSideAlone) {
  const std::string rare = " n > 10 ^ 9 and is_prime(n)";
  const std::string extra = "game g(n) { move one: n - 1  move two where" + rare + ": n - 2 }";
  const std::string missing = "game g(n) { move one where not (" + rare + "): n - 1 }";
  const std::string reversed = "game m = g with { misere }";
  const std::vector<std::string> files = {
      R"(game g(n) { move one: n - 1  move two where n > 10 ^ 9 and is_prime(n + 1): n - 2 }
      lemma a(n): lose(n) iff even(n))",
      extra + reversed + "lemma a(n): lose(n) iff odd(n)", missing + "lemma a(n): lose(n) iff even(n)",
      missing + "lemma a(n): grundy(n) == n % 2", missing + reversed + "lemma a(n): lose(n) iff odd(n)",
      // Each position wins on both sides: with no move, or with a move to the loser 1. But a move to 0 alone loses.
      "game g(n) { misere  move a where n == 1 or (" + rare +
          "): 0  move b where n > 10 ^ 9 and is_prime(n + 6): 1 }"
          "lemma a(n): lose(n) iff n == 1"};
  for (const std::string& file : files) {
    const Bracketed bracketed(file);
    EXPECT_EQ(bracketed.summaries, "unknown") << file;
    EXPECT_FALSE(bracketed.decider.broken_position()) << file;
  }
}

TEST(Bracket, TellsNothingOfLegalMovesOrLengthsOfPlay) {
  EXPECT_EQ(Bracketed(coprime + R"(
    lemma a(n): lose(n) iff even(n)
    lemma possible(n) where n > 100 and n % 210 == 1: legal(n -> n - 11)
    lemma sure(n) where n > 100: not legal(n -> n - 11)
    lemma length(n): remoteness(n) >= 0
    lemma far(n): win(n) iff odd(n) and n < 10 ^ 20)")
                .summaries,
            "proved; unknown; unknown; unknown; refuted 100000000000000000001");
}

TEST(Bracket, DoesNotApplyToEndlessPlay) {
  EXPECT_EQ(Bracketed("game g(n) { endless play draws  move m(k) where k == 1 or (k == 3 and is_prime(n)): n + k }"
                      "lemma a(n): lose(n) iff even(n)")
                .summaries,
            "unknown");
}

TEST(Bracket, GivesOnlySureMovesAndNeverCallsThemAll) {
  Bracketed bracketed(coprime + "lemma a(n): lose(n) iff even(n)");
  Budget budget;
  const Integer n = Integer(3 * 5 * 7) * 1'000'003;
  const MoveList first = bracketed.decider.winning_moves(0, {n}, 1, budget).value();
  EXPECT_FALSE(first.is_complete);
  EXPECT_EQ(gcd(n, first.moves.at(0).parameters.at(0)), 1);
  EXPECT_FALSE(bracketed.decider.winning_moves(0, {n}, 1000, budget));
}

}  // namespace
}  // namespace gameproof::automata
