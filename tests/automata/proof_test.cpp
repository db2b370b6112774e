// Proofs as data, and the trace of their steps.
#include "automata/proof/proof.hpp"

#include <gtest/gtest.h>

#include "automata/support.hpp"
#include "core/text.hpp"
#include "core/trace.hpp"

namespace gameproof::automata {
namespace {

const std::string take_3 = "game take(n) { move take(k) where 1 <= k <= 3: n - k }";

struct TakeHints : Oracle {
  std::optional<Integer> value(GameId /*game*/, ValueKind /*kind*/, const Values& position) override {
    return floor_remainder(position[0], 4) == 0 ? 0 : 1;
  }
};

/// The proof of a file's last claim, which outlives its decider.
struct LastProof {
  explicit LastProof(const std::string& text) : module(testing::read_module(text)) {
    TakeHints hints;
    Decider decider(module, hints);
    proof = dynamic_cast<const AutomataProof&>(*testing::decide_all(decider, module).back().proof);
  }

  /// The members of a set of single numbers, up to 12.
  std::string members(const Dfa& set) const {
    Budget budget;
    Algebra algebra(proof.numeration);
    const BudgetLoan loan = algebra.borrow(budget);
    Values found;
    for (int n = 0; n <= 12; ++n) {
      if (algebra.run(set, {n}) == yes) found.emplace_back(n);
    }
    return to_string(found);
  }

  Module module;
  AutomataProof proof;
};

TEST(Proof, HoldsTheCandidateAndHowItWasCompleted) {
  const LastProof last(take_3 + "lemma far(n) where n >= 5: lose(n) iff n % 4 == 0  lemma odd_wins(n): win(2 * n + 1)");
  EXPECT_EQ(last.proof.claim, 1U);
  EXPECT_EQ(last.proof.numeration, binary);
  EXPECT_EQ(last.proof.facts, std::vector<ClaimId>{0});
  ASSERT_EQ(last.proof.solutions.size(), 1U);
  const SolutionStep& step = *last.proof.solutions[0];
  EXPECT_EQ(step.kind, ValueKind::Outcome);
  EXPECT_EQ(step.sources, std::vector<ClaimId>{0});
  EXPECT_EQ(last.members(step.candidate), "(0, 4, 8, 12)");
  EXPECT_EQ(last.members(step.filling.retrograde.value().open_before), "(0, 1, 2, 3, 4)");
  EXPECT_EQ(last.members(step.filling.retrograde.value().open_after), "(1, 2, 3, 4)");
  EXPECT_EQ(mapped(step.filling.hints, &Hint::position), (std::vector<Values>{{1}, {2}, {3}, {4}}));
  EXPECT_EQ(mapped(step.filling.hints, &Hint::value), (Values{1, 1, 1, 0}));
  EXPECT_EQ(step.check.equation, Equation::NormalPlay);
  EXPECT_EQ(step.check.move_relations, 1U);
  EXPECT_GE(step.check.largest_automaton, step.states);
  EXPECT_TRUE(last.proof.conclusion.failures->is_always(no));
}

TEST(Proof, NamesItsNumerationAndSymmetry) {
  const LastProof last(R"(game wythoff(a, b) {
    move left(k) where k >= 1: (a - k, b)  move right(k) where k >= 1: (a, b - k)  move both(k) where k >= 1: (a - k, b - k)
  }
  theorem golden(a, b) where a <= b: lose(a, b) iff a == floor(phi * (b - a)))");
  EXPECT_EQ(last.proof.numeration, fibonacci);
  EXPECT_TRUE(last.proof.facts.empty());
  const SolutionStep& step = *last.proof.solutions.at(0);
  ASSERT_EQ(step.filling.symmetries.size(), 1U);
  EXPECT_EQ(step.filling.symmetries[0].second, 1U);
  EXPECT_FALSE(step.filling.retrograde);
  EXPECT_EQ(step.check.move_relations, 3U);
}

TEST(Proof, HasAStepForEachKindOfValue) {
  const LastProof last(take_3 +
                       "game m = take with { misere }  lemma a(n): m.lose(n) iff n % 4 == 1"
                       "  lemma b(n): take.lose(n) iff n % 4 == 0  lemma c(n): take.grundy(n) == n % 4"
                       "  lemma d(n): m.lose(n) iff take.grundy(n) == 1");
  const auto equation = [](const auto& step) { return step->check.equation; };
  EXPECT_EQ(mapped(last.proof.solutions, equation),
            (std::vector{Equation::NormalPlay, Equation::LeastMissingValue, Equation::MiserePlay}));
  EXPECT_EQ(mapped(last.proof.solutions, &SolutionStep::game), (std::vector<GameId>{0, 0, 1}));
  EXPECT_EQ(last.proof.facts, (std::vector<ClaimId>{0, 1, 2}));
}

TEST(Proof, IncludesStepsThatWereTakenForAnEarlierClaim) {
  const LastProof last(take_3 +
                       "def f(n): lose(n) or (n > 0 and f(floor(n / 2)) and false)"
                       "lemma a(n): lose(n) iff n % 4 == 0  lemma b(n): f(4 * n)  lemma c(n): f(8 * n)");
  ASSERT_EQ(last.proof.definitions.size(), 1U);
  EXPECT_TRUE(last.proof.definitions[0].unfolded.is_guessed);
  EXPECT_EQ(last.members(last.proof.definitions[0].unfolded.function.graph), "(0, 4, 8, 12)");
  EXPECT_EQ(last.proof.solutions.size(), 1U);
}

TEST(Proof, SharesTheStepsOfASolution) {
  const testing::Decided decided(take_3 + "lemma a(n): lose(n) iff n % 4 == 0  lemma b(n): win(2 * n + 1)");
  const auto steps = [&](ClaimId claim) {
    return dynamic_cast<const AutomataProof&>(*decided.findings[claim].proof).solutions;
  };
  ASSERT_EQ(steps(0).size(), 1U);
  EXPECT_EQ(steps(0), steps(1));
}

TEST(Proof, KeepsTheConstantsThatWereHeld) {
  const LastProof last("lemma a(n) where n < 10 ^ 30: 2 * n < 2 * 10 ^ 30 + 2");
  EXPECT_FALSE(last.proof.conclusion.held_constants.empty());
  EXPECT_TRUE(last.proof.conclusion.failures->can_give(yes));
  EXPECT_TRUE(last.proof.solutions.empty());
}

TEST(Proof, ItsStepsAreTraced) {
  struct Recorder : Trace {
    bool wants_queries() const override { return false; }
    void record(const TraceEvent& event) override { lines.push_back(joined(event.path, " / ") + ": " + event.result); }
    std::vector<std::string> lines;
  } recorder;
  gameproof::Run run;
  run.set_trace(&recorder);
  Budget budget(unlimited_work, Budget::forever, default_memory_limit(), &run);
  const Module module = testing::read_module(take_3 + "lemma a(n): lose(n) iff n % 5 == 0");
  testing::NoHints hints;
  Decider(module, hints).decide(0, {}, budget);
  ASSERT_EQ(recorder.lines.size(), 5U);
  EXPECT_EQ(recorder.lines[2], "in base 2 / solve the outcomes of `take` / check the equation: broken at 4");
  EXPECT_EQ(recorder.lines[3], "in base 2 / solve the outcomes of `take`: not solved");
}

}  // namespace
}  // namespace gameproof::automata
