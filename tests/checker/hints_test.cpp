// Hints help, prove nothing false, make nothing worse, and get a warning where they are wrong.
#include <gtest/gtest.h>

#include "checker/support.hpp"

namespace gameproof::checker {
namespace {

const std::string nim = "game nim(n) { move take(k) where k >= 1: n - k }\n";
/// False, first at x = 1766319049.
const std::string pell = "(x, y) where y >= 1: x * x != 61 * y * y + 1\n";
/// The hypothesis is needed at terms that nothing in the claim suggests.
const std::string descent = "lemma never_whole(a, b, g) where 1 <= a < b: b * b - a * a != g * a * b\n";

CheckedFile check_briefly(const std::string& text, CheckOptions options = {}) {
  options.effort = 0.1;
  CheckedFile file = check_text(text, options);
  EXPECT_FALSE(file.document->has_errors()) << text;
  EXPECT_TRUE(file.faults.empty()) << text;
  return file;
}

std::string warnings_of(const CheckedFile& file) {
  std::string text;
  for (const Diagnostic& warning : file.document->diagnostics) text += warning.message() + '\n';
  return text;
}

Verdict last_verdict(const CheckedFile& file) {
  return file.claims.empty() ? Verdict::Unknown : file.claims.back().finding.verdict;
}

/// The last claim is proved, and nothing gets a warning.
void expect_quiet_proof(const std::string& text) {
  const CheckedFile file = check_briefly(text);
  EXPECT_EQ(last_verdict(file), Verdict::Proved) << text;
  EXPECT_EQ(warnings_of(file), "") << text;
}

/// There is one warning, at the `@` in the last line.
void expect_warning(std::string text, const std::string& saying, Verdict verdict = Verdict::Proved) {
  const std::size_t mark = text.find('@');
  text.erase(mark, 1);
  SCOPED_TRACE(text);
  const CheckedFile file = check_briefly(text);
  EXPECT_EQ(last_verdict(file), verdict);
  ASSERT_EQ(file.document->diagnostics.size(), 1U) << warnings_of(file);
  const Diagnostic& warning = file.document->diagnostics[0];
  EXPECT_NE(warning.message().find(saying), std::string::npos) << warning.message();
  EXPECT_EQ(warning.span.line, std::ranges::count(text, '\n') + 1);
  EXPECT_EQ(warning.span.column, mark - (text.rfind('\n') + 1) + 1);
}

TEST(Hints, AClaimMayUseItselfAtASmallerCase) { expect_quiet_proof(descent + "using never_whole(b - g * a, a, g)"); }

TEST(Hints, AWitnessMayServeAProofByContradiction) {
  expect_quiet_proof(R"(game squares(n) { move take(k) where k >= 1: n - k * k }
                        theorem t(n): exists m where m > n: lose(m) witness: (n + 1) * (n + 2))");
}

TEST(Hints, AWitnessIsTriedInEachOfItsBranches) {
  expect_quiet_proof(R"(theorem t(a, b, c, d): exists x, y: x * x + y * y == (a * a + b * b) * (c * c + d * d)
                        witness: a * c + b * d, abs(a * d - b * c))");
}

TEST(Hints, CarryOverToListsOfFixedLength) {
  expect_quiet_proof(R"(
    theorem t(h: list) where len(h) == 4: exists x, y: x * x + y * y == (h[0]^2 + h[1]^2) * (h[2]^2 + h[3]^2)
    witness: h[0] * h[2] + h[1] * h[3], abs(h[0] * h[3] - h[1] * h[2]))");
  expect_quiet_proof(descent + R"(using never_whole(b - g * a, a, g)
    theorem t(h: list) where len(h) == 3 and 1 <= h[0] < h[1]: h[1]^2 - h[0]^2 != sum(h) * h[0] * h[1]
    using never_whole(h[0], h[1], sum(h)))");
}

TEST(Hints, RightOnesGetNoWarning) {
  expect_quiet_proof(R"(game two(a, b) { move left(k) where k >= 1: (a - k, b)  move right(k) where k >= 1: (a, b - k) }
                        theorem t(a, b): lose(a, b) iff a == b using t(b, a) strategy: right(b - a))");
  expect_quiet_proof(nim + "theorem t(n): grundy(n) == n strategy to v: take(n - v)");
  expect_quiet_proof(nim + "theorem t(n): grundy(n) == n strategy: take(n)");
  expect_quiet_proof(nim + "theorem t(n): win(n) iff n > 0 strategy: take(floor(1 / (n - 1))) strategy: take(n)");
  expect_quiet_proof(nim + "theorem t(n): n == 5 implies win(n) strategy: take(5)");
  expect_quiet_proof(nim + "theorem t(n): lose(n) implies win(n + 1) strategy: take(1)");
  expect_quiet_proof(nim + "theorem t(a, b): lose(a & b) iff a == b strategy: take(abs(a - b))");
  expect_quiet_proof(nim + "game last = nim with { misere }\ntheorem t(n): win(n) iff n != 1 strategy: take(n - 1)");
  expect_quiet_proof(R"(given k where k >= 1
                        game up_to(n) { move take(j) where 1 <= j <= k: n - j }
                        theorem t(n): lose(n) iff k + 1 divides n strategy: take(let m = k + 1: n % m))");
  expect_quiet_proof(R"(game duel(n) { players a, b  move take(k) by a where k >= 1: n - k  move one by b: n - 1 }
                        theorem t(n) where n >= 1: win(a, n) strategy: take(n))");
  expect_quiet_proof(R"(game pins(n) { move knock(i, k) where k in 1..2: i & n - k - i }
                        theorem t(n) where n >= 1: win(n) strategy: knock(floor((n - 1) / 2), 2 - n % 2))");
  expect_quiet_proof("theorem t(n): exists a, b: a - b == n and b > n witness: 2 * n + 1, n + 1");
  expect_quiet_proof("theorem t(n): not forall m: m <= n witness: n + 1");
}

TEST(Hints, ProveNothingFalse) {
  const std::string claims = "conjecture open" + pell + "fallacy wrong(x): x < 5\nconjecture t" + pell;
  for (const std::string hint : {"using t", "using t(x, y)", "using t(x, 0)", "using t(x - 1, y), t(-x, y), t(x, -y)",
                                 "using t(floor(x / 0), y % 0)", "using open(x, y)", "using wrong(x), open",
                                 "using t(1766319049 * x - 61 * 226153980 * y, 1766319049 * y - 226153980 * x)"}) {
    EXPECT_NE(last_verdict(check_briefly(claims + hint)), Verdict::Proved) << hint;
  }
  const std::string is_pell = "(x, y) where x >= 1 and y >= 1: ";
  for (const std::string& text : {
           "conjecture t" + is_pell + "exists k where k > 0: k == abs(x * x - 61 * y * y - 1) witness: 0, -1, 1",
           "conjecture t" + is_pell +
               "exists k: k + 1 == abs(x * x - 61 * y * y - 1) witness: abs(x * x - 61 * y * y - 1) - 1",
           "game g(x, y) { ends when x == 0 move down(k) where k + 1 == abs(x * x - 61 * y * y - 1): (0, k) }\n"
           "conjecture t" +
               is_pell + "win(x, y) strategy: down(abs(x * x - 61 * y * y - 1) - 1)",
       }) {
    EXPECT_NE(last_verdict(check_briefly(text)), Verdict::Proved) << text;
  }
}

TEST(Hints, OneThatUsesUpTheWorkCostsNoProof) {
  RecordedRun recorded;
  const std::string text = R"(theorem t(a, b, c, d, e): exists m: m > a + b
    witness: (a + b + c + d + e + 1)^40, (a * b + c * d + e + 1) * (a + b + c + d + e)^9)";
  EXPECT_EQ(last_verdict(check_briefly(text, {.run = &recorded.run})), Verdict::Proved);
  EXPECT_NE(recorded.find("Z3, briefly, without the file's hints"), nullptr);
}

TEST(Hints, NamedLemmasAreCheckedFirstUnderOnly) {
  RecordedRun recorded;
  const std::string text = R"(
    lemma idle(n): n >= 0
    lemma base(n): n + 1 > n
    lemma irrational(a, b) where b >= 1: a * a != 2 * b * b using irrational(2 * b - a, a - b), base
    theorem t(a, b) where b >= 1: a * a != 8 * b * b using irrational(a, 2 * b))";
  const CheckedFile file = check_briefly(text, {.only = {"t"}, .run = &recorded.run});
  ASSERT_EQ(last_verdict(file), Verdict::Proved);
  EXPECT_EQ(file.claims[0].finding.lemmas, std::vector<ClaimId>{2});
  EXPECT_EQ(warnings_of(file), "");
  EXPECT_NE(recorded.find("base"), nullptr);
  EXPECT_EQ(recorded.find("idle"), nullptr);
}

TEST(HintWarnings, AStrategyIsPlayed) {
  expect_warning(halving + closed_form + "@strategy: diminish",
                 "does not win at n = 5: `diminish` lets the other player win; add a move for such positions; there "
                 "`halve` does");
  expect_warning(nim + "theorem t(n): win(n) iff n > 0 @strategy: take(n + 1), take(-1), take(n % (n - 1))",
                 "at n = 1: `take(2)` is not legal, `take(-1)` is not legal and a term of `take` is undefined");
  expect_warning(nim + "theorem t(n): grundy(n) == n @strategy to v: take(n)",
                 "does not reach the value 1 at n = 2: `take(2)` reaches 0; add a move for such positions; there "
                 "`take(1)` does");
}

TEST(HintWarnings, AWitnessIsTried) {
  expect_warning("theorem t(n): exists m: m > n witness: @3", "no witness fits `m` at n = 3, where the hint gives 3");
  expect_warning("theorem t(n): exists m: m >= n witness: @floor(n * n / n)", "this witness is undefined at n = 0");
  expect_warning("theorem t(n): exists m: m > n witness: n + 1, @ctz(n - n)", "undefined at n = 0, and at all other");
}

TEST(HintWarnings, ALemmaMustBeProvedAndApply) {
  expect_warning("fallacy wrong(n): n < 5\ntheorem t(n): n >= 0 using @wrong", "`wrong` is not proved");
  expect_warning("theorem t(n): n >= 0 using @t(n)", "at its own variables");
  expect_warning("conjecture t" + pell + "using @t(x + 1, y)", "at x = 0, y = 1 they give x = 1, y = 1",
                 Verdict::Bounded);
  expect_warning("conjecture t" + pell + "using @t(x, -y)", "covers these terms at no values tried", Verdict::Bounded);
}

TEST(HintWarnings, SomeCannotApply) {
  expect_warning("theorem t(n): n >= 0 witness: @n", "has no `exists`");
  expect_warning("theorem t(n): exists m: m > n witness: @len([n])", "has a list");
  expect_warning("lemma short(h: list): len(h) >= 0\ntheorem t(n): n >= 0 using @short", "is about lists");
  expect_warning(nim + "theorem t(h: list) where len(h) == 1: win(h) iff h[0] > 0 @strategy: take(h[0])",
                 "not used in a claim about lists");
  expect_warning("theorem t(h: list): exists m: m > len(h) witness: @len(h) + 1", "no fixed length");
}

TEST(HintWarnings, ARefutedClaimGetsNone) {
  EXPECT_EQ(warnings_of(check_briefly(nim + "fallacy t(n): win(n) strategy: take(0)")), "");
}

}  // namespace
}  // namespace gameproof::checker
