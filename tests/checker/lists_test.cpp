// Claims about lists on their way through the stages.
#include <gtest/gtest.h>

#include "checker/steps.hpp"
#include "checker/support.hpp"
#include "core/list.hpp"

namespace gameproof::checker {
namespace {

const std::string take_from_one =
    "move take(l: list, x, r: list, k) where h == l ++ [x] ++ r and k >= 1: l ++ [x - k] ++ r";
const std::string any_nim = "game nim(h: list) { " + take_from_one + " }\n";
const std::string two_heaps = "game nim(h: list) where len(h) == 2 { " + take_from_one + " }\n";

Integer list(Values members) { return List(std::move(members)).boxed(); }

/// Engines whose summaries give a set answer.
class WithSummaries : public Engines {
 public:
  WithSummaries(Module& module, Finding answer)
      : Engines(module, untimed({.effort = 0.1})), answer_(std::move(answer)) {}

  Finding ask_about_lists(ListMethod method, ClaimId claim, Budget& budget) override {
    return method == ListMethod::Summaries ? answer_ : Engines::ask_about_lists(method, claim, budget);
  }

 private:
  Finding answer_;
};

CheckedFile check_with_summaries(const std::string& text, const Finding& answer) {
  const auto document = std::make_shared<language::Document>(language::read_text(text));
  WithSummaries engines(document->module, answer);
  return check(document, engines);
}

TEST(Lists, AProofOfFixedLengthSpeaksOfMembersAndHasACertificate) {
  const CheckedFile file = check_text(two_heaps + "theorem equal(h: list) where position(h): lose(h) iff h[0] == h[1]",
                                      {.engine = Engine::Smt, .is_explaining = true});
  const Finding& finding = file.claims.at(0).finding;
  ASSERT_EQ(finding.method, Method::Induction);
  const Module& module = file.document->module;
  EXPECT_EQ(finding.proof->outline(module).at(0).text,
            "Where `len(h) == 2`, the lists are written out member by member.");
  EXPECT_EQ(finding.proof->measure(module), "h[0] + h[1]");
  EXPECT_FALSE(finding.proof->obligations(module).empty());
  EXPECT_TRUE(file.well_formedness.at({Declaration::Kind::Game, 0}).proof->has_certificate());
}

TEST(Lists, LemmasAreThoseThatTheFileDeclares) {
  const CheckedFile file = check_text(two_heaps +
                                      "theorem equal(h: list) where position(h): lose(h) iff h[0] == h[1]\n"
                                      "lemma apart(n): win([n, n + 1])");
  EXPECT_EQ(file.claims.at(1).finding.lemmas, std::vector<ClaimId>{0});
  EXPECT_EQ(foundations(file, file.claims[1]).lemmas.size(), 1);
}

TEST(Lists, TheSmallestCounterexampleIsTakenOverAllTheLengths) {
  const CheckedFile file =
      check_text("fallacy f(h: list) where len(h) <= 3: 7 * sum(h) != 210021", {.up_to = 2, .engine = Engine::Smt});
  const Finding& finding = file.claims.at(0).finding;
  EXPECT_EQ(finding.counterexample, Values{list({10001, 10001, 10001})});
  EXPECT_TRUE(finding.is_smallest);
}

TEST(Lists, WithoutAProofForAllLengthsItProvesTheFirstFew) {
  const CheckedFile file = check_with_summaries("theorem t(h: list): sum(h ++ h) == 2 * sum(h)", {.reason = "no idea"});
  const Finding& finding = file.claims.at(0).finding;
  EXPECT_EQ(finding.verdict, Verdict::Bounded);
  EXPECT_GE(finding.proved_length, 3);
  EXPECT_EQ(finding.reason, "no idea");
}

TEST(Lists, ACounterexampleOfOneLengthIsNotCalledSmallest) {
  const CheckedFile file = check_with_summaries("theorem t(h: list): 13 * sum(h) != 17 * len(h) + 130000035", {});
  const Finding& finding = file.claims.at(0).finding;
  EXPECT_EQ(finding.verdict, Verdict::Refuted);
  EXPECT_FALSE(finding.is_smallest);
}

TEST(Lists, SuspectedValuesCountOnlyIfTheClaimFailsThere) {
  const std::string text = "theorem t(h: list) where len(h) >= 13: h[12] * h[12] != 1522756";
  Values members(13);
  EXPECT_EQ(check_with_summaries(text, {.counterexample = {list(members)}}).claims.at(0).finding.verdict,
            Verdict::Bounded);
  members[12] = 1234;
  EXPECT_EQ(check_with_summaries(text, {.counterexample = {list(members)}}).claims.at(0).finding.counterexample,
            Values{list(members)});
}

TEST(Lists, AFaultOfFixedLengthRulesIsShownFarOut) {
  const CheckedFile file =
      check_text("game g(h: list) where len(h) == 2 { move stay where sum(h) == 3 * h[0] + 1000001: h }");
  EXPECT_TRUE(file.document->has_errors());
}

TEST(Lists, NoProverIsAskedAboutListsOfOpenLength) {
  language::Document document = language::read_text(any_nim + "theorem t(h: list): lose(h) iff xor(h) == 0");
  Engines engines(document.module, untimed());
  Budget budget;
  for (const Engine prover : {Engine::Smt, Engine::Automata}) {
    EXPECT_EQ(engines.ask(prover, 0, budget).reason, "its lists have no fixed length");
  }
  EXPECT_EQ(Workshop(engines, std::nullopt).prove_step(0, budget).verdict, Verdict::Unknown);
}

TEST(Lists, AStepGivesAProofOrValues) {
  language::Document document =
      language::read_text("lemma a(x, y): x xor y <= x + y\nlemma b(x, y): 5 * x != y + 1000001");
  Engines engines(document.module, untimed());
  Workshop workshop(engines, std::nullopt);
  Budget budget;
  EXPECT_EQ(workshop.prove_step(0, budget).verdict, Verdict::Proved);
  EXPECT_FALSE(engines.is_fact(0));
  const Values values = workshop.prove_step(1, budget).counterexample;
  ASSERT_EQ(values.size(), 2);
  EXPECT_EQ(5 * values[0], values[1] + 1000001);
}

}  // namespace
}  // namespace gameproof::checker
