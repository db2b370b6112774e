// Proofs that must not depend on spelling, on where a lemma's terms stand, or on how deep the rules must be unfolded.
#include <gtest/gtest.h>

#include "smt/session.hpp"
#include "smt/theory/playout.hpp"
#include "smt/theory/residues.hpp"

namespace gameproof::testing {
namespace {

const std::string imark =
    "game g(n) { move one: n - 1  move divide(d) where d in {2, 3} and n > 0 and d divides n: floor(n / d) }\n";
const std::string countdown = "game g(n, k) { move take where k >= 1: (n - k, k - 1) }\n";
const std::string both = R"(game g(a, b) {
  move left(k) where k >= 1: (a - k, b)  move right(k) where k >= 1: (a, b - k)  move both: (a - 1, b - 1) }
)";
const std::string powers_of_4 = "game g(n) { move take(k) where k <= n: n - 4 ^ k  move two: n - 2 }\n";
const std::string thirds = "theorem x(n): lose(n) iff 3 divides n";

void expect_proved(const std::string& rules, const std::vector<std::string>& claims, Work milliseconds = 300) {
  for (const std::string& claim : claims) {
    const Finding finding = SmtSession(rules + claim).prove_last(milliseconds);
    EXPECT_EQ(finding.verdict, Verdict::Proved) << claim << ": " << finding.reason;
  }
}

void expect_not_proved(const std::string& rules, const std::vector<std::string>& claims) {
  for (const std::string& claim : claims) {
    EXPECT_NE(SmtSession(rules + claim).prove_last(400).verdict, Verdict::Proved) << claim;
  }
}

TEST(SmtSpelling, OneSolutionInManySpellings) {
  expect_proved(both,
                {
                    "theorem x(a, b) where a <= b: lose(a, b) iff b - a == a % 3 and a % 3 < 2",
                    "theorem x(d, a): grundy(a, a + d) == 0 iff d == a % 3 and d < 2",
                    "theorem x(d, a, b) where b == a + d: not win(a, b) iff d == a % 3 and d < 2",
                    "theorem x(q, r, d) where r < 3: lose(3 * q + r, 3 * q + r + d) iff d == r and r < 2",
                },
                1000);
  expect_proved(two_heaps, {"theorem x(a, b): lose(min(a, b), max(a, b)) iff a == b"});
  expect_proved(halving, {"theorem x(n) where n >= 1: win(2 * ceil(n / 2))",
                          "theorem x(n, k) where n == 2 * k + 2: grundy(n) > 0"});
}

TEST(SmtSpelling, OnlyAComparisonWithZeroIsAnOutcome) {
  expect_not_proved(take_away,
                    {"theorem x(n): grundy(n) <= 1 iff 4 divides n", "theorem x(n): grundy(n) == 1 iff not 4 divides n",
                     "theorem x(n): grundy(n) < 0 iff 4 divides n",
                     "theorem x(n): grundy(n) == 0 iff 4 divides n or n == 10 ^ 20 + 1"});
}

TEST(SmtLemmas, ThoseOnTheTermsOfTheRulesAreUsed) {
  const std::string sevens = R"(def good(x): exists j where j <= x: x == 7 ^ j
    game g(n) { move take(k) where 1 <= k <= n and good(k): n - k  move two: n - 2 }
    lemma power(j): 7 ^ j % 3 == 1
    lemma used(x) where good(x): x % 3 == 1
)";
  const std::string odd_parts = R"(def part(n) where n >= 1: if odd(n) then n else part(floor(n / 2))
    game g(n) { move take where n >= 1 and part(n) >= 1: n - part(n)  move one: n - 1 }
    lemma used(n) where n >= 1: odd(part(n))
    theorem x(n): win(n) iff odd(n))";
  expect_proved(sevens, {thirds});
  expect_proved(powers_of_4, {"lemma power(k): 4 ^ k % 3 == 1\n" + thirds});
  EXPECT_EQ(SmtSession(odd_parts).prove_last().lemmas, std::vector<ClaimId>{0});
  expect_not_proved(sevens, {thirds + " or n == 10 ^ 20"});
}

TEST(SmtLemmas, OneOnLegalMovesIsUsedAtEachMove) {
  SmtSession session(R"(def part(n) where n >= 1: if odd(n) then n else part(floor(n / 2))
    game g(n) { move take(k) where 1 <= k <= n and part(k) >= 1: n - part(k)  move one: n - 1 }
    lemma inner(n) where n >= 1: odd(part(n))
    lemma flips(n, m) where legal(n -> m): odd(n + m)
    theorem x(n): win(n) iff odd(n))");
  ASSERT_EQ(session.prove_all(300).at("flips").verdict, Verdict::Proved);
  Budget budget(300 * work_per_millisecond);
  const Finding finding = session.prover().prove(2, {1}, budget);
  EXPECT_EQ(finding.verdict, Verdict::Proved) << finding.reason;
  EXPECT_EQ(finding.lemmas, std::vector<ClaimId>{1});
}

TEST(SmtLemmas, OneNamesTheWitness) {
  const std::string family = halving + "lemma family(j) where j >= 2: lose(2 ^ j - 1)\n";
  expect_proved(family, {"theorem x(m) where m >= 1: exists n where n > m: lose(n) and n % 2 == 1"});
  expect_not_proved(family, {"theorem x(m) where m >= 1: exists n where n > m: lose(n) and n < 10 ^ 20"});
}

TEST(SmtShortPlay, IsPlayedToItsEnd) {
  expect_proved(countdown, {"theorem x(n) where n >= 1275: lose(n, 50)",
                            "theorem x(k, n) where k <= 12 and n >= 78: grundy(n, k) == k % 2"});
  const Finding finding = SmtSession(countdown + "fallacy x(n) where n >= 464: lose(n, 30)").prove_last();
  EXPECT_EQ(finding.counterexample, Values{464});
  expect_not_proved(countdown, {"theorem x(k, n) where k <= 13 and n >= 78: grundy(n, k) == k % 2"});
}

TEST(SmtResidues, BoundTheGapsOfAnUnsolvedGame) {
  expect_proved(imark, {"theorem x(n): exists m where n < m <= n + 19: grundy(m) == 2",
                        "theorem x(n) where n >= 61: exists i where i in 1..61: grundy(n - i) == 2",
                        "theorem x(n): exists m where m > n: grundy(m) == 2",
                        "game m = g with { misere }  theorem x(n): exists d where d <= 4: lose(n + d)"});
  expect_not_proved(imark, {"theorem x(n): exists d where 1 <= d <= 18: grundy(n + d) == 2",
                            "theorem x(n) where n >= 8: exists i where i in 1..7: grundy(n - i) == 1",
                            "theorem x(n): exists d where 1 <= d <= 8: grundy(n + d) == 1 and n != 10 ^ 20"});
}

/// Each equation, told in cases, holds at numbers if the calls have their true values, and not if its own is wrong.
TEST(SmtResidues, EquationsInCasesSayWhatTheRulesDo) {
  using namespace smt;
  const Module module = read_module(R"(game g(n) {
    move one: n - 1  move third where n > 0: floor(n / 3)  move quarter where n % 4 == 1: floor((3 * n - 1) / 4)
    move both where n > 0 and 6 divides n: floor(n / 2) - floor(n / 6) })");
  const Knowledge knowledge = {{game_declaration(0), {.is_well_formed = true}}};
  Budget budget(unlimited_work);
  Theory theory(module, knowledge, budget);
  Playout playout(theory);
  TermStore& store = theory.store();
  const Term n = store.constant("n");
  const auto at = [&](Term term, int value) {
    return playout.evaluate(substitute(term, {n}, {store.number(value)}), unlimited_work).value_or(n);
  };
  const Term formula = le(divide(n * 5 + 3, 12), divide(divide(n, 2) + 2, 3) + modulo(n + 1, 10));
  for (const Term position : {n, divide(n, 6) + 5, n * 2 - divide(n, 3)}) {
    for (const Term call : {theory.grundy(0, {{position}}), theory.wins(0, {{position}})}) {
      const Term equation = equation_by_residues(theory, call);
      const Term with_wrong_value = replace(equation, call, call->is_truth ? !call : call + 1);
      for (int value = 0; value < 75; ++value) {
        ASSERT_TRUE(is_true(at(equation, value))) << value;
        ASSERT_TRUE(is_false(at(with_wrong_value, value))) << value;
      }
    }
  }
  for (int value = -130; value < 130; ++value) ASSERT_EQ(at(by_residues(formula), value), at(formula, value)) << value;
}

}  // namespace
}  // namespace gameproof::testing
