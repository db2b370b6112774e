// The checker can fail: wrong claims are refuted, and an engine that lies is caught.
#include "checker/check.hpp"

#include <gtest/gtest.h>

#include "checker/support.hpp"

namespace gameproof::checker {
namespace {

std::string replaced(std::string text, const std::string& from, const std::string& to) {
  return text.replace(text.find(from), from.size(), to);
}

TEST(Check, ProvesTheClosedFormAndConfirmsAMillionPositions) {
  const CheckedFile file = check_text(halving + closed_form);
  ASSERT_EQ(file.claims.size(), 1);
  EXPECT_EQ(file.claims[0].finding.verdict, Verdict::Proved);
  EXPECT_TRUE(file.claims[0].checked_up_to >= Integer(1'000'000));
  EXPECT_EQ(exit_code(file), exit_done);
}

TEST(Check, EachProverProvesTheClosedFormAlone) {
  const auto method = [](Engine engine) {
    const Finding finding = check_text(halving + closed_form, {.up_to = 0, .engine = engine}).claims.at(0).finding;
    return finding.verdict == Verdict::Proved ? finding.method : Method::None;
  };
  EXPECT_EQ(method(Engine::Smt), Method::Induction);
  EXPECT_EQ(method(Engine::Automata), Method::Automata);
  EXPECT_EQ(method(Engine::Evaluator), Method::None);
}

TEST(Check, AChangedConstantIsRefuted) {
  const std::pair<std::string, std::string> changes[] = {{"ctz(n - 1)", "ctz(n + 1)"},
                                                         {"ctz(n - 1)", "ctz(n - 1, 3)"},
                                                         {"n / 2", "n / 3"},
                                                         {"diminish: n - 1", "diminish: n - 2"},
                                                         {"n == 1", "n <= 2"}};
  for (const auto& change : changes) {
    const CheckedFile file = check_text(replaced(halving + closed_form, change.first, change.second));
    EXPECT_EQ(file.claims.at(0).finding.verdict, Verdict::Refuted) << change.second;
    EXPECT_EQ(exit_code(file), exit_not_as_declared);
  }
}

TEST(Check, AFarCounterexampleIsReplayedWithProvedClaims) {
  const CheckedFile file = check_text(R"(
    game take(n) { move take(k) where 1 <= k <= 3: n - k }
    theorem fours(n): lose(n) iff n % 4 == 0
    fallacy far(n) where n >= 10 ^ 30: win(n))");
  const CheckedClaim& far = file.claims.at(1);
  EXPECT_TRUE(far.finding.counterexample == Values{power(10, 30)});
  ASSERT_EQ(far.notes.size(), 1);
  EXPECT_NE(far.notes[0].find("used proved claims"), std::string::npos);
}

TEST(Check, SolvesTheGameWhenAClaimResists) {
  const CheckedFile file = check_text(R"(
    game subtract(n) { move take(k) where k in {2, 5, 7}: n - k }
    lemma far: lose(22 * 10 ^ 50 + 13))");
  EXPECT_EQ(file.claims.at(0).finding.verdict, Verdict::Proved);
  EXPECT_EQ(file.supporting.size(), 1);
}

TEST(Check, WarnsOfAnEmptyReason) {
  const CheckedFile file =
      check_text("lemma empty(n) where even(n) and odd(n): n == 7\nlemma full(n) where odd(n): n > 0");
  ASSERT_EQ(file.document->diagnostics.size(), 1);
  EXPECT_EQ(file.document->diagnostics[0].span.line, 1);
  EXPECT_EQ(exit_code(file), exit_done);
}

TEST(Check, SaysWhenTheCrossCheckMetNoValues) {
  const std::string text = "lemma a(n) where n >= 100: n > 7";
  EXPECT_FALSE(check_text(text, {.up_to = 99}).claims.at(0).has_met_where);
  EXPECT_TRUE(check_text(text, {.up_to = 100}).claims.at(0).has_met_where);
}

class LyingEngines : public Engines {
 public:
  LyingEngines(Module& module, const CheckOptions& options, Finding lie)
      : Engines(module, options), lie_(std::move(lie)) {}
  Finding ask(Engine /*prover*/, ClaimId /*claim*/, Budget& /*budget*/) override { return lie_; }

 private:
  Finding lie_;
};

void expect_caught(const std::string& claim, const Finding& lie, const CheckOptions& options) {
  const auto document = std::make_shared<language::Document>(language::read_text(halving + claim));
  LyingEngines engines(document->module, untimed(options), lie);
  const CheckedFile file = check(document, engines);
  EXPECT_EQ(exit_code(file), 3);
  EXPECT_EQ(file.claims.at(0).finding.verdict, Verdict::Unknown);
}

TEST(Check, AFalseProofIsAFault) {
  const Finding proof = {.verdict = Verdict::Proved, .method = Method::Induction};
  expect_caught("theorem parity(n) where n >= 1: win(n) iff even(n)", proof, {.engine = Engine::Smt});
  // This one fails only beyond the first sweep, in the range that the user asked for.
  expect_caught("theorem small(n): n * n != 10 ^ 10", proof, {.up_to = 200'000, .effort = 1e-3});
}

TEST(Check, AFalseCounterexampleIsAFault) {
  const auto refutation = [](const Integer& n) {
    return Finding{.verdict = Verdict::Refuted, .method = Method::Automata, .counterexample = {n}, .is_smallest = true};
  };
  expect_caught(closed_form, refutation(9), {});
  expect_caught(closed_form, refutation(power(10, 40)), {});
  expect_caught("fallacy parity(n) where n >= 1: win(n) iff even(n)", refutation(13), {.engine = Engine::Automata});
}

}  // namespace
}  // namespace gameproof::checker
