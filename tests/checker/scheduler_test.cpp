// What is tried when, and at whose cost.
#include "checker/scheduler.hpp"

#include <gtest/gtest.h>

#include <set>

#include "checker/player.hpp"
#include "checker/support.hpp"
#include "core/text.hpp"
#include "support/read.hpp"

namespace gameproof::checker {
namespace {

std::vector<std::string> supporting_names(const CheckedFile& file) {
  std::vector<std::string> names;
  for (const CheckedClaim& claim : file.supporting) names.push_back(file.document->module.claims[claim.id].name);
  return names;
}

TEST(Scheduler, OnlyProvesNoEarlierClaimThatItCanDoWithout) {
  const CheckedFile file =
      check_text(halving + closed_form + "lemma doubles(k) where k >= 1: win(2 * k)", {.only = {"doubles"}});
  ASSERT_EQ(file.claims.size(), 1);
  EXPECT_EQ(file.claims[0].finding.verdict, Verdict::Proved);
  EXPECT_EQ(supporting_names(file), std::vector<std::string>());
}

TEST(Scheduler, OnlyProvesTheEarlierClaimsAboutItsGameFirst) {
  const std::string text = R"(
    game take(n) { move take(k) where k in {1, 3, 4}: n - k }
    lemma unrelated(a): a + 1 > a
    theorem sevens(n): lose(n) iff n % 7 in {0, 2}
    lemma far(k): lose(7 * k * k + 2))";
  const CheckedFile file = check_text(text, {.only = {"far"}});
  ASSERT_EQ(file.claims.size(), 1);
  EXPECT_EQ(file.claims[0].finding.verdict, Verdict::Proved);
  EXPECT_EQ(supporting_names(file), std::vector<std::string>{"sevens"});
}

TEST(Scheduler, ALinearClaimDoesNotWaitForANonlinearSolution) {
  const CheckedFile file = check_text(R"(
    game g(a, b, c) {
      move ab(i, j) where i + j >= 1: (a - i, b - j, c)  move ac(i, j) where i + j >= 1: (a - i, b, c - j)
      move bc(i, j) where i + j >= 1: (a, b - i, c - j)  move all(k) where k >= 1: (a - k, b - k, c - k) }
    lemma x(b, c) where b + c >= 1: win(0, b, c))");
  ASSERT_EQ(file.claims.size(), 1);
  EXPECT_EQ(file.claims[0].finding.verdict, Verdict::Proved);
  EXPECT_EQ(supporting_names(file), std::vector<std::string>());
}

/// Provers that give one answer to everything, and note the deadlines that they are given.
class FixedEngines : public Engines {
 public:
  FixedEngines(Module& module, const CheckOptions& options, Finding answer)
      : Engines(module, options), answer_(std::move(answer)) {}
  Finding ask(Engine /*prover*/, ClaimId claim, Budget& budget) override {
    asked.insert(claim);
    deadlines.insert(budget.deadline());
    return answer_;
  }

  std::set<ClaimId> asked;
  std::set<Budget::Clock::time_point> deadlines;

 private:
  Finding answer_;
};

TEST(Scheduler, OnlyKeepsToOneTimeLimit) {
  const auto document =
      std::make_shared<language::Document>(language::read_text("lemma a(n): n >= 0\nlemma b(n): n + 1 > 0"));
  FixedEngines engines(document->module, {.only = {"b"}, .timeout = 300, .effort = 0.01}, {.reason = "no"});
  EXPECT_EQ(check(document, engines).claims.at(0).finding.verdict, Verdict::Bounded);
  EXPECT_EQ(engines.asked, std::set<ClaimId>({0, 1}));
  EXPECT_EQ(engines.deadlines.size(), 1);
}

TEST(Scheduler, WeighsTheProofOfAFactLikeAnyOther) {
  Module module = testing::read_module(halving + "theorem parity(n) where n >= 1: win(n) iff even(n)");
  FixedEngines engines(module, untimed(), {.verdict = Verdict::Proved, .method = Method::Induction});
  std::vector<CheckedClaim> supporting;
  Budget budget;
  EXPECT_THROW(Scheduler(engines, supporting).establish(0, {stage::quick_smt, stage::cross_check}, budget),
               InternalFault);
  EXPECT_TRUE(engines.facts().empty());
}

TEST(Scheduler, SaysThatAConjectureGetsLittleWork) {
  const auto notes = [](const std::string& kind, std::optional<Limit> limit) {
    const auto document = std::make_shared<language::Document>(language::read_text(kind + " a(n): n >= 0"));
    FixedEngines engines(document->module, untimed({.effort = 0.01}), {.reason = "no", .limit = limit});
    return joined(check(document, engines).claims.at(0).notes);
  };
  EXPECT_NE(notes("conjecture", Limit::Work).find("declare it a theorem"), std::string::npos);
  EXPECT_EQ(notes("conjecture", std::nullopt).find("declare it a theorem"), std::string::npos);
  EXPECT_EQ(notes("theorem", Limit::Work).find("declare it a theorem"), std::string::npos);
}

TEST(Scheduler, NamesTheTimeLimitOnce) {
  const CheckedFile file = check(language::read_text("theorem a(n): popcount(n * n * n) != 1000"), {.timeout = 0});
  const CheckedClaim& claim = file.claims.at(0);
  EXPECT_NE(claim.finding.reason.find("--timeout"), std::string::npos);
  EXPECT_EQ(std::ranges::count(claim.notes, claim.finding.reason), 0);
}

TEST(Scheduler, EvaluatesThePermutationsOfAPositionThatBreaksTheEquation) {
  Module module = testing::read_module(R"(
    game nim(a, b) { move left(k) where k < a: (k, b)  move right(k) where k < b: (a, k) }
    conjecture c(a, b) where a >= b: lose(a, b) iff a == b or (a == 700 and b == 1))");
  Engines engines(module, untimed());
  ClaimCheck check(engines, 0);
  Budget budget;
  check.run(stage::automata, budget);
  ASSERT_TRUE(check.broken_position() == Values({1, 700}));
  ASSERT_FALSE(check.evidence().counterexample());
  check.examine_broken_equation(budget);
  EXPECT_TRUE(check.evidence().counterexample() == Values({700, 1}));
}

TEST(Scheduler, SaysWhereAClaimIsProbablyFalse) {
  const std::string text = R"(
    game g(n) { ends when n == 10 ^ 12 + 1  move take: n - 1 }
    conjecture c(n): lose(n) iff (if n <= 10 ^ 12 then even(n) else odd(n)) and n != 10 ^ 11)";
  const CheckedFile file = check_text(text, {.up_to = 5, .engine = Engine::Automata, .effort = 0.01});
  const Finding& finding = file.claims.at(0).finding;
  EXPECT_EQ(finding.verdict, Verdict::Bounded);
  EXPECT_TRUE(finding.reason.starts_with("probably false here")) << finding.reason;
  EXPECT_NE(finding.reason.find("at 100000000000,"), std::string::npos) << finding.reason;
}

TEST(Scheduler, SolveSearchesBeforeItTriesAnUnprovedClaimAtLength) {
  Module module = testing::read_module(R"(
    game squares(n) { move take(k) where k >= 1: n - k * k }
    def loses(n): lose(n)
    def goldbach(n): n < 4 or odd(n) or exists p where p <= n: is_prime(p) and is_prime(n - p)
    theorem hard(n): win(n) iff not loses(n) and goldbach(n))");
  RecordedRun recorded;
  Player player(module, 0, untimed({.effort = 0.02, .run = &recorded.run}));
  const Answer answer = player.solve({{200'005}}, 1);
  EXPECT_FALSE(answer.basis);
  EXPECT_NE(recorded.find(stage::quick_smt.name), nullptr);
  EXPECT_EQ(recorded.find(stage::long_smt.name), nullptr);
}

TEST(Scheduler, TracesEachStageWithItsWorkAndResult) {
  RecordedRun recorded;
  check_text(halving + closed_form, {.run = &recorded.run});
  const TraceEvent* proof = recorded.find(stage::quick_smt.name);
  ASSERT_NE(proof, nullptr);
  EXPECT_EQ(proof->path.at(0), "<text>:7 closed_form");
  EXPECT_EQ(proof->result, "proved by induction");
  EXPECT_GT(proof->work, 0);
  ASSERT_NE(recorded.find("rules of halving"), nullptr);
  EXPECT_EQ(recorded.find("rules of halving")->result, "well-formed");
}

TEST(Scheduler, AnInterruptEndsOneRunAndNoOther) {
  gameproof::Run cancelled;
  const gameproof::Run other;
  const auto interrupt = [&](const CheckedFile& /*file*/) { cancelled.interrupt(); };
  const std::string text = halving + "lemma first: win(2)\n" + closed_form;

  const CheckedFile cut = check(language::read_text(text), untimed({.run = &cancelled}), interrupt);
  EXPECT_TRUE(cut.is_interrupted);
  EXPECT_EQ(cut.claims.size(), 1);

  const CheckedFile whole = check_text(text, {.run = &other});
  EXPECT_EQ(exit_code(whole), exit_done);
  EXPECT_EQ(whole.claims.size(), 2);
}

}  // namespace
}  // namespace gameproof::checker
