// True claims that must be proved, and false ones that must not be.
#include <fmt/core.h>
#include <gtest/gtest.h>

#include <algorithm>

#include "smt/session.hpp"

namespace gameproof::testing {
namespace {

const std::string triangle = "def triangle(n): if n == 0 then 0 else n + triangle(n - 1)\n";
const std::string up_to_k = "game g(n, k) where k >= 1 { move take(t) where 1 <= t <= k: (n - t, k) }\n";
const std::string squares = "game g(n) { move take(k) where k >= 1: n - k * k }\n";

TEST(SmtClaims, ProvesByInduction) {
  for (const std::string& text : {
           halving + closed_form,
           halving + "lemma t(k) where k >= 1: win(2 * k)",
           halving + "lemma t(j) where j >= 2: lose(2 ^ j - 1)",
           halving + "game mark(n) { ends when n == 0  move d: n - 1  move h: floor(n / 2) }"
                     "lemma t(n): win(n) iff halving.win(n + 1)",
           take_away + "lemma t(n): grundy(n) == n % 4",
           take_away + "lemma t(n): grundy(n + 4) == grundy(n)",
           take_away + "game m = take_away with { misere }  lemma t(n): lose(n) iff n % 4 == 1",
           std::string("game g(n) { move take(k) where 1 <= k <= 100: n - k }  lemma t(n): lose(n) iff n % 101 == 0"),
           two_heaps + "lemma t(a, b): lose(a, b) iff a == b",
           two_heaps + "lemma t(a, b) where a <= b: lose(a, b) iff a == b",
           std::string("game g(x: int) { move d where x > 0: x - 1  move u where x < 0: x + 1 }"
                       "lemma t(x: int): win(x) iff odd(x)"),
           std::string("game g(n) where n >= 1 { move take(d) where 1 <= d < n and n % d == 0: n - d }"
                       "lemma t(n) where n >= 1: win(n) iff even(n)"),
           up_to_k + "lemma t(n, k) where k >= 1: lose(n, k) iff n % (k + 1) == 0",
           up_to_k + "game m = g with { misere }  lemma t(n, k) where k >= 1: lose(n, k) iff n % (k + 1) == 1",
           triangle + "lemma t(n): 2 * triangle(n) == n * (n + 1)",
           std::string("lemma t(n): 2 * (sum k where k <= n: k) == n * (n + 1)"),
       }) {
    const Finding finding = SmtSession(text).prove_last();
    EXPECT_EQ(finding.verdict, Verdict::Proved) << text << '\n' << finding.reason;
    EXPECT_EQ(finding.method, Method::Induction) << text;
  }
}

TEST(SmtClaims, ProvesByArithmetic) {
  for (const std::string& text : {
           halving + "lemma t: win(91720169172016)",
           halving + "lemma t(n) where n >= 1: grundy(n) <= 2",
           halving + "lemma t(n) where n >= 1 and win(n): exists m where legal(n -> m): lose(m)",
           halving + closed_form + "lemma t(n) where n >= 1: exists d where d <= 3: lose(n + d)",
           squares + "lemma t(n, k) where k >= 1 and lose(n): win(n + k * k)",
           kayles + "lemma t(n) where n >= 1: win(n)",
           kayles + "lemma t(n): lose(n & n)",
           kayles + "lemma t: grundy(27) == 8 and win(3 & 4 & 5) and legal(7 -> 1 & 4) and not legal(7 -> 4 & 3)",
           std::string("lemma t: floor(-7 / 2) == -4 and ceil(-7 / 2) == -3 and -7 % 3 == 2 and not 0 divides 0"),
           std::string("lemma t(n): exists m: m > n and even(m)"),
           std::string("lemma t(j): ctz(2 ^ j) == j"),
           std::string("lemma t(n, m) where m >= 1: n % m < m"),
       }) {
    const Finding finding = SmtSession(text).prove_last();
    EXPECT_EQ(finding.verdict, Verdict::Proved) << text << '\n' << finding.reason;
    EXPECT_EQ(finding.method, Method::Arithmetic) << text;
  }
}

TEST(SmtClaims, NamesTheLemmasItUsed) {
  const Finding finding =
      SmtSession(take_away + "lemma idle: lose(0)  lemma values(n): grundy(n) == n % 4  lemma t: lose(10 ^ 100)")
          .prove_last();
  EXPECT_EQ(finding.verdict, Verdict::Proved);
  EXPECT_EQ(finding.lemmas, std::vector<ClaimId>{1});
}

TEST(SmtClaims, FindsTheSmallestCounterexample) {
  struct Case {
    std::string text;
    Verdict verdict;
    std::string values;
  };
  const std::vector<Case> cases = {
      {"lemma t(n): n < 2 ^ 64", Verdict::Refuted, "18446744073709551616"},
      {"lemma t(x: int): x > -1000000007", Verdict::Refuted, "-1000000007"},
      {"lemma t(x: int, y): abs(x) + y < 1000", Verdict::Refuted, "(-500, 500)"},
      {halving + closed_form + "lemma t(n) where n >= 2: win(n) iff even(ctz(n - 1)) or n == 2 ^ 101 + 1",
       Verdict::Refuted, "2535301200456458802993406410753"},
      {halving + closed_form + "lemma t(n) where n >= 2: win(n) iff win(n + 1024)", Verdict::Refuted, "1025"},
      {halving + "lemma t(n, m) where even(n) and legal(n -> m): lose(m)", Verdict::Refuted, "(4, 2)"},
      {two_heaps + "lemma t(a, b): lose(a, b) iff even(a + b)", Verdict::Refuted, "(0, 2)"},
      {halving + "lemma t(n): win(n) or lose(n)", Verdict::Undefined, "0"},
      {"lemma t(n): 7 % abs(n - 12) >= 0", Verdict::Undefined, "12"},
      {"lemma t(n): 7 % abs(n - 12) >= 0 and n != 5", Verdict::Refuted, "5"},
      {"lemma t(n): forall k where k <= n: ctz(9 - k) >= 0", Verdict::Undefined, "9"},
      {"def f(n): ctz(n - 3)  lemma t(n) where n >= 3: f(n) == f(n)", Verdict::Undefined, "3"},
      {"def f(n): if n < 5 then 0 else f(n - 7)  lemma t(n) where n >= 7: f(n) == f(n)", Verdict::Undefined, "12"},
  };
  for (const Case& item : cases) {
    const Finding finding = SmtSession(item.text).prove_last();
    EXPECT_EQ(finding.verdict, item.verdict) << item.text << '\n' << finding.reason;
    EXPECT_EQ(to_string(finding.counterexample), item.values) << item.text;
    EXPECT_TRUE(finding.is_smallest) << item.text;
  }
}

TEST(SmtClaims, NeverProvesWhatIsFalseOrUndefined) {
  for (const std::string& text : {
           halving + "lemma t(n) where n >= 1: win(n) iff even(n)",
           halving + "lemma t(n) where n >= 2: win(n) iff even(ctz(n - 1)) or n == 2 ^ 101 + 1",
           halving + "lemma t(j) where j >= 1: win(2 ^ j - 1)",
           halving + "lemma t(n) where n >= 1: grundy(n) <= 1",
           halving + "lemma t(n) where n >= 1: exists d where d <= 2: lose(n + d)",
           halving + "lemma t(n) where n >= 1: win(n - 1) or lose(n - 1)",
           take_away +
               "game g = take_away with { move jump where n == 10 ^ 20: 0 }  lemma t(n): lose(n) iff n % 4 == 0",
           take_away + "game m = take_away with { misere }  lemma t(n): lose(n) iff n % 4 == 0",
           take_away + "lemma wrong(n): lose(n)  lemma t: lose(1)",
           std::string("game g(n) where n >= 1 { move d: n - 1 }  lemma t(n) where n >= 1: win(n) iff odd(n)"),
           // The rules are not symmetric, so the half that is stated says nothing of the other.
           std::string("game g(a, b) { move l(k) where k >= 1: (a - k, b)  move r: (a, b - 1) }"
                       "lemma t(a, b) where a <= b: lose(a, b) iff a == b"),
           two_heaps + "lemma t(a, b): grundy(a, b) == abs(a - b)",
           kayles + "lemma t(n) where n >= 1: lose(n & n + 3)",
           kayles + "lemma t(n): win(n)",
           squares + "lemma t(n) where n % 10 == 6: win(n)",
           up_to_k + "lemma t(n, k) where k >= 1: lose(n, k) iff n % k == 0",
           triangle + "lemma t(n): 2 * triangle(n) == n * (n + 1) + 2",
           // Each follows from itself one step down, for ever.
           std::string("def f(x: int): if x >= 0 then 1 else f(x + 1)  lemma t(x: int): f(x) == 2"),
           std::string("lemma t(x: int): x * x < 0"),
           std::string("lemma t(n): is_prime(n * n + n + 41)"),
           std::string("lemma t(a, b): a xor b == a + b"),
           std::string("lemma t(a: int): a xor a == 0"),
           std::string("lemma t(n): n % n == 0"),
           std::string("lemma t(n): 0 * ctz(n) == 0"),
           std::string("lemma t(n): (count k where k > n: true) >= 0"),
           std::string("lemma t(n): (sum k where k <= n: k) == n * n"),
           std::string("lemma t(a, b): (count k where k in {a, b}: true) == 2"),
           std::string("lemma t(n): exists m: m < n"),
           std::string("lemma t: exists m: forall n: n <= m"),
           std::string("def above(y): exists x: x > y and x < 9  lemma t(n): exists x where x > n: above(x)"),
           std::string("lemma t(n): 34 * floor(phi * n) <= 55 * n + 1"),
       }) {
    EXPECT_NE(SmtSession(text).prove_last(80).verdict, Verdict::Proved) << text;
  }
}

bool says(const Finding& finding, const char* words) { return finding.reason.find(words) != std::string::npos; }

TEST(SmtClaims, SaysThatTheWorkRanOutAndBlamesNoLemma) {
  const std::string text = squares + "lemma t(n): grundy(n) <= n * n + 3 and (n % 1000 != 1 or win(n))";
  for (const Work milliseconds : {0, 3, 30, 200}) {
    const Finding finding = SmtSession(text).prove_last(milliseconds);
    EXPECT_EQ(finding.verdict, Verdict::Unknown);
    EXPECT_EQ(finding.limit, Limit::Work) << finding.reason;
    EXPECT_TRUE(finding.reason.starts_with("the allowed work was used up (raise it with --effort)")) << finding.reason;
    EXPECT_FALSE(says(finding, "a lemma") || says(finding, "no lemma") || says(finding, "fails")) << finding.reason;
    if (milliseconds < 200) continue;
    EXPECT_TRUE(says(finding, "the proof attempt by induction on `n` got stuck at n = ")) << finding.reason;
    EXPECT_TRUE(says(finding, "no counterexample")) << finding.reason;
  }
}

TEST(SmtClaims, BlamesNoLimitWhereMoreWorkWouldNotHelp) {
  const Finding finding = SmtSession("lemma t(n): exists p where p > n: is_prime(p)").prove_last(20'000);
  EXPECT_EQ(finding.limit, std::nullopt) << finding.reason;
  EXPECT_TRUE(says(finding, "it could not show `is_prime(n + ")) << finding.reason;
  EXPECT_FALSE(says(finding, "--effort")) << finding.reason;
}

TEST(SmtClaims, QuotesOnlyWhatIsTrueAtTheValuesShown) {
  const Finding finding = SmtSession("lemma t(n) where n >= 2: not is_prime(n * n * n * n + 4)").prove_last(300);
  EXPECT_TRUE(says(finding, "(this is no counterexample: the claim holds there)")) << finding.reason;
  EXPECT_TRUE(says(finding, "it could not show `not is_prime(n * n * n * n + 4)` there")) << finding.reason;
}

TEST(SmtClaims, PlayoutsAndRangesSayThatTheWorkRanOut) {
  SmtSession session(squares + "lemma far: win(5000)  lemma t(n): win(n + 5000) or n % 10 != 6\n" +
                     "lemma bits(a, b, c): (a * b * b xor c) + 2 * bit_and(a * b * b, c) == a * b * b + c");
  Budget budget;
  for (const std::function<Finding(Budget&)>& ask : std::vector<std::function<Finding(Budget&)>>{
           [&](Budget& share) { return session.prover().prove(0, {}, share); },
           [&](Budget& share) { return session.prover().unroll(1, 100, share); },
           [&](Budget& share) { return session.prover().check_bit_vectors(2, {}, 6, share); }}) {
    Budget share = budget.share(5 * work_per_millisecond);
    const Finding finding = ask(share);
    EXPECT_EQ(finding.limit, Limit::Work) << finding.reason;
    EXPECT_TRUE(says(finding, "--effort")) << finding.reason;
  }
}

TEST(SmtClaims, AnswersDoNotDependOnEarlierQueries) {
  SmtSession session(halving + "lemma other(k) where k >= 1: win(2 * k)\n" + closed_form);
  const auto prove = [&](ClaimId id) {
    Budget budget(work_per_millisecond * 1000);
    const Finding finding = session.prover().prove(id, {}, budget);
    return std::pair(finding.proof->obligations(session.module()).back().smtlib, budget.spent());
  };
  const auto first = prove(1);
  prove(0);
  EXPECT_EQ(prove(1), first);
}

TEST(SmtClaims, SeesAnEmptyWhere) {
  for (const auto& [where, is_vacuous] :
       {std::pair("even(n) and n % 4 == 1", true), {"n > 10 ^ 30", false}, {"n >= 2 and ctz(n) >= n", true}}) {
    SmtSession session(std::string("lemma t(n) where ") + where + ": false");
    Budget budget;
    EXPECT_EQ(session.prover().is_vacuous(0, {}, budget), is_vacuous) << where;
  }
}

TEST(SmtBounded, UnrollsTheEquations) {
  SmtSession session(kayles + "lemma a(n): win(n + 1)  lemma b(n) where n >= 3: grundy(n + 3) != grundy(n)");
  Budget budget;
  const Finding holds = session.prover().unroll(0, 20, budget);
  EXPECT_EQ(holds.verdict, Verdict::Bounded);
  EXPECT_EQ(holds.range, Integer(20));
  const Finding fails = session.prover().unroll(1, 20, budget);
  EXPECT_EQ(fails.verdict, Verdict::Refuted);
  EXPECT_EQ(fails.counterexample, Values{3});
}

TEST(SmtBounded, APartialDefHidesNoCounterexample) {
  // At n = 200 each claim is false, and has two calls f(0), whose arguments differ in width.
  for (const std::string partial : {"even(ctz(n))", "even(popcount(n - 1))", "768 % n > 0"}) {
    for (const std::string also_false : {"true", "n != 230"}) {
      SmtSession session(
          fmt::format("def f(n): if n == 3 then f(1) else {}  def d(n): abs(n - 200)\n"
                      "lemma t(n): n != 200 and {} and (f(d(n)) or f(2 * d(n)) or d(n) >= 1)",
                      partial, also_false));
      Budget budget(2000 * work_per_millisecond);
      const Finding finding = session.prover().check_bit_vectors(0, {}, 8, budget);
      EXPECT_EQ(finding.verdict, Verdict::Refuted) << partial << ' ' << finding.reason;
      EXPECT_EQ(finding.counterexample, Values{200}) << partial;
      EXPECT_TRUE(finding.is_smallest) << partial;
    }
  }
}

TEST(SmtBounded, BitVectorsNeverWrapAround) {
  const std::vector<std::pair<std::string, std::string>> cases = {
      {halving + closed_form, ""},
      {"lemma t(n): n + 1 > n and n * n >= n and n < 256", ""},
      {"lemma t(x: int): 3 * floor(x / 3) + x % 3 == x and 4 * floor(x / 4) + x % 4 == x", ""},
      {"lemma t(a, b): (a xor b) + 2 * bit_and(a, b) == a + b and popcount(a) <= bit_length(a)", ""},
      {"lemma t(n): n + n != 256", "128"},
      {"lemma t(n): n * n * n < 255 ^ 3", "255"},
      {"lemma t(x: int): floor(x / 7) >= -36", "-253"},
      {"lemma t(a, b): a xor b != 255", "(127, 128)"},
  };
  for (const auto& [text, counterexample] : cases) {
    SmtSession session(text);
    Budget budget(2000 * work_per_millisecond);
    const Finding finding = session.prover().check_bit_vectors(0, {}, 8, budget);
    EXPECT_EQ(finding.verdict, counterexample.empty() ? Verdict::Bounded : Verdict::Refuted) << text << finding.reason;
    if (counterexample.empty()) {
      EXPECT_EQ(finding.range, Integer(255)) << text;
    } else {
      EXPECT_EQ(to_string(finding.counterexample), counterexample) << text;
    }
  }
}

}  // namespace
}  // namespace gameproof::testing
