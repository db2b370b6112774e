// Outlines: what they say of each move, in which words, and that they claim no more than was shown.
#include <gtest/gtest.h>

#include "smt/proof/proof.hpp"
#include "smt/session.hpp"

namespace gameproof::testing {
namespace {

/// Of the last claim, with two spaces for each level.
std::string outline_of(const std::string& text, bool is_explaining = true) {
  SmtSession session(text, is_explaining);
  const Finding finding = session.prove_last();
  EXPECT_EQ(finding.verdict, Verdict::Proved) << text;
  std::string all;
  for (const OutlineStep& step : finding.proof->outline(session.module())) {
    all += std::string(2 * step.depth, ' ') + step.text + '\n';
  }
  return all;
}

void expect_says(const std::string& text, const std::vector<std::string>& phrases) {
  const std::string outline = outline_of(text);
  for (const std::string& phrase : phrases) EXPECT_PRED_FORMAT2(::testing::IsSubstring, phrase, outline);
}

TEST(SmtOutline, TellsEachMoveOfALoserAndTheMoveOfAWinner) {
  expect_says(
      two_heaps + "lemma t(a, b): lose(a, b) iff a == b",
      {"induction on `a + b`", "If `a == b`, then `(a, b)` loses, since every move leads to a position that wins:",
       "  `left(k)`, where `k >= 1` and `k <= a`, leads to `(a - k, b)`, which wins:",
       "by the hypothesis it loses only if `a - k == b`, and that is false here.",
       "  If `a < b`, then the move `right(b - a)` leads to `(a, a)`, which loses by the hypothesis.",
       "  If `a > b`, then the move `left(a - b)` leads to `(b, b)`, which loses by the hypothesis."});
}

TEST(SmtOutline, GivesTheMoveForEachRemainderOfALongPeriod) {
  expect_says(
      "game g(n) { move take(k) where k in {2, 5, 7}: n - k }  lemma t(n): lose(n) iff n % 22 in {0, 1, 4, 10, 13, 14}",
      {"If `n % 22 not in {0, 1, 4, 10, 13, 14}`, then `n` wins:",
       "If `n % 22 in {2, 3, 6, 12, 15, 16}`, then the move `take(2)`"});
}

TEST(SmtOutline, FollowsPlayForASecondMove) {
  expect_says(halving + "lemma t(k) where k >= 1: win(2 * k)",
              {"  If `lose(k)`, then the move `halve` leads to `k`, which loses in this case.",
               "  If `win(k)`, then the move `diminish` leads to `2 * k - 1`, which loses, since every move",
               "      By the hypothesis at `k - 1`: `win(2 * k - 2)`."});
}

TEST(SmtOutline, TellsWhyAGrundyValueIsNoGreaterAndNoSmaller) {
  expect_says("game heap(n) { move take(k) where k >= 1: n - k }  lemma t(n): grundy(n) == n",
              {"`grundy(n)` is at most `n`, since every move leads to another value:",
               "leads to `n - k`, whose value is `n - k` by the hypothesis. That is not `n`.",
               "`grundy(n)` is at least `n`. Suppose that it is a smaller value `v`.",
               "The move `take(n - v)` leads to `v`, whose value is `v` by the hypothesis."});
  expect_says(take_away + "lemma t(n): grundy(n) == n % 4",
              {"one of these is legal and leads to that value: `take(1)` to `n - 1`, `take(2)` to `n - 2`"});
}

TEST(SmtOutline, KeepsTheNotationOfTheClaimAndTheRules) {
  expect_says(
      "game g(n) where n >= 1 { move take(d) where d divides n and d < n: n - d }"
      "def cold(n): odd(n)  lemma t(n) where n >= 1: lose(n) iff cold(n)",
      {"If `cold(n)`, then", "`d divides n`", "only if `cold(n - d)`", "If `not cold(n)`, then"});
}

TEST(SmtOutline, NamesFactsOfNumberTheory) {
  expect_says("lemma t(p, a, b) where is_prime(p) and p divides a * b: p divides a or p divides b", {"Euclid's lemma"});
  expect_says(
      "game g(n) where n >= 1 { move take(d) where d divides n and 1 < d < n: n - d }"
      "lemma t(n) where is_prime(n): lose(n)",
      {"`take(d)` is not legal here", "`d divides n`"});
}

TEST(SmtOutline, GivesALetterToALongTermThatRepeats) {
  expect_says(two_heaps +
                  "lemma equal(a, b): lose(a, b) iff a == b "
                  "lemma t(n): lose(isqrt(1000000 * n + 123456789), isqrt(1000000 * n + 123456789))",
              {"Write `r` for `isqrt(1000000 * n + 123456789)`.", "By `equal` at `(r, r)`: `lose(r, r)`."});
}

TEST(SmtOutline, FoldsNumbersAndSimplifiesMoves) {
  expect_says(
      "game g(a, b) where a >= 1 and b >= 1 { move split_a(k): (k, a - k)  move split_b(k): (k, b - k) }"
      "lemma t(a, b) where a >= 1 and b >= 1: lose(a, b) iff odd(a) and odd(b)",
      {"which loses by the hypothesis, since `odd(a - 1)`."});
  expect_says(
      "given k where k >= 1  game g(n) { move take(t) where 1 <= t <= k: n - t }"
      "lemma t(n): lose(n) iff n % (k + 1) == 0",
      {"where `1 <= t <= k`", "The move `take(n % (k + 1))` leads to `n - n % (k + 1)`"});
}

TEST(SmtOutline, PrimesAParameterOnlyIfItsNameIsTaken) {
  expect_says(two_heaps + "lemma t(a, k): lose(a, k) iff a == k", {"`left(k')`, where `k' >= 1`", "`(a - k', k)`"});
}

TEST(SmtOutline, StatesThePremisesThatACaseDoesNotGive) {
  const std::string lemmas = halving + "lemma first: lose(1)  lemma halves(k) where k >= 2: win(2 * k)\n";
  expect_says(lemmas + "lemma t(k) where k >= 3: win(2 * k)", {"By `halves` at `k`: `win(2 * k)`."});
  expect_says(
      take_away + "lemma big(n) where n >= 8: lose(n) iff n % 4 == 0  lemma t(n) where lose(n): n % 4 == 0 or n < 8",
      {"By `big` at `n`, if `n >= 8`: `lose(n) iff n % 4 == 0`."});
}

TEST(SmtOutline, WithoutAnExplanationItListsTheInstances) {
  const std::string outline = outline_of(two_heaps + "lemma t(a, b): lose(a, b) iff a == b", false);
  for (const char* phrase :
       {"The rules are written out for `win(a, b)`.", "Let `k` be such that", "Let `k'` be such that",
        "By the hypothesis at `(a, a)`, where it applies: `lose(a, a)`."}) {
    EXPECT_PRED_FORMAT2(::testing::IsSubstring, phrase, outline);
  }
}

TEST(SmtOutline, TellsHowPlayEnds) {
  const std::string tie = "game tie(n) { draw when n == 1  move take(k) where k in {2, 3}: n - k }\n";
  expect_says(tie + "lemma t(n): lose(n) iff n % 5 == 0",
              {"`n` does not lose", "If `n == 1`, then an ending says so."});
  expect_says(tie + "lemma t(n): not (win(n) and lose(n))", {"No position both wins and loses"});
  expect_says("game g(n) { misere  move take(k) where 1 <= k <= 3: n - k }  lemma t(n): lose(n) iff n % 4 == 1",
              {"There is a move, so play is not over.", "If `n == 0`, then there is no move, which settles it."});
}

TEST(SmtOutline, TellsOfPlayersLengthsAndEndlessPlay) {
  expect_says(
      "game g(n) { players left, right  move a(k) by left where k in {1, 4}: n - k"
      "  move b(k) by right where k in {2, 3}: n - k }  lemma t(n) where n >= 12: win(right, n) and lose(left, n)",
      {"`n` with `left` to move loses", "playing the rules out shows it"});
  expect_says(take_away + "lemma t(n): win(n) iff odd(remoteness(n))", {"the parity of `remoteness(n)`"});
  expect_says(take_away + "lemma t(n): longest(n) == n",
              {"`longest(n)` is at most `n`, since every move gives no more:", "the move `take(1)` leads to `n - 1`"});
  expect_says(take_away + "lemma t(n): remoteness(n) == 2 * floor(n / 4) + (if n % 4 == 0 then 0 else 1)",
              {"since every winning move gives no less:"});
  expect_says(
      "game g(n) { endless play draws  move take(k) where k in {1, 2}: n - k"
      "  move put_back where n % 3 == 0 and n >= 9: n + 1 }  lemma t(n) where n >= 9: draw(n)",
      {"induction on `remoteness(n)`, where a draw counts as"});
}

TEST(SmtOutline, IsPreparedOnlyOnRequestAndWithWorkOfItsOwn) {
  const auto work_of = [](bool is_explaining) {
    SmtSession session(two_heaps + "lemma t(a, b): lose(a, b) iff a == b", is_explaining);
    Budget budget;
    const Finding finding = session.prover().prove(0, {}, budget);
    EXPECT_EQ(dynamic_cast<const smt::SmtProof&>(*finding.proof).derivation().explanation != nullptr, is_explaining);
    return budget.spent();
  };
  EXPECT_EQ(work_of(true), work_of(false));
}

}  // namespace
}  // namespace gameproof::testing
