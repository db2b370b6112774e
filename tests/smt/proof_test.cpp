// A proof is data, which outlives the prover and from which all its text is printed.
#include "smt/proof/proof.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <set>
#include <sstream>

#include "core/trace.hpp"
#include "smt/proof/certificate.hpp"
#include "smt/proof/explanation.hpp"
#include "smt/session.hpp"
#include "smt/theory/playout.hpp"
#include "smt/theory/wording.hpp"

namespace gameproof::testing {
namespace {

using smt::Instance;
using smt::Lemma;
using smt::ProofStep;
using smt::Property;
using smt::Term;

const std::string ordered_heaps = two_heaps + "lemma t(a, b) where a <= b: lose(a, b) iff a == b";
const std::string up_to_k =
    "game g(n, k) where k >= 1 { move take(t) where 1 <= t <= k: (n - t, k) }"
    "lemma t(n, k) where k >= 1: lose(n, k) iff n % (k + 1) == 0";

const smt::Derivation& data_of(const ProofPtr& proof) {
  return dynamic_cast<const smt::SmtProof&>(*proof).derivation();
}

/// The proof of the last claim, after its prover has gone.
struct Kept {
  explicit Kept(const std::string& text, bool is_explaining = false)
      : module(read_module(text)), proof(SmtSession(text, is_explaining).prove_last().proof) {}

  const ProofStep& last() const { return data_of(proof).steps.back(); }
  smt::Wording wording() const { return {module, last().subject}; }
  /// "hypothesis(n - 1)" for each instance.
  std::set<std::string> instances() const {
    std::set<std::string> all;
    for (const Instance& instance : last().refutation.instances) {
      all.insert(smt::lemma_name(instance) + '(' + wording().list(instance.arguments) + ')');
    }
    return all;
  }

  Module module;
  ProofPtr proof;
};

std::vector<Property> properties(const ProofPtr& proof) {
  std::vector<Property> all;
  for (const ProofStep& step : data_of(proof).steps) all.push_back(step.property);
  return all;
}

TEST(SmtProof, HoldsTheMeasureAndEachLemmaWithItsArguments) {
  const Kept kept(halving + closed_form);
  EXPECT_EQ(properties(kept.proof), (std::vector{Property::IsDefined, Property::Holds}));
  EXPECT_EQ(kept.last().measure, kept.last().refutation.constants);
  EXPECT_EQ(kept.proof->measure(kept.module), "n");
  for (const char* used : {"win_equation(n)", "hypothesis(n - 1)", "hypothesis(ceil(n / 2))", "ctz_range(n - 1, 2)",
                           "ctz_step(n - 1, 2)"}) {
    EXPECT_TRUE(kept.instances().contains(used)) << used;
  }
}

TEST(SmtProof, NamesTheEarlierClaim) {
  const Kept kept(take_away + "lemma idle: lose(0)  lemma values(n): grundy(n) == n % 4  lemma t: lose(10 ^ 100)");
  EXPECT_EQ(data_of(kept.proof).lemmas(), std::vector<ClaimId>{1});
  EXPECT_TRUE(kept.instances().contains("claim(10 ^ 100)"));
  EXPECT_EQ(kept.proof->measure(kept.module), "");
}

TEST(SmtProof, ShowsASymmetryBeforeItIsUsed) {
  const Kept kept(ordered_heaps);
  ASSERT_EQ(properties(kept.proof), (std::vector{Property::IsDefined, Property::IsSymmetric, Property::Holds}));
  EXPECT_EQ(data_of(kept.proof).steps[1].exchange, (std::pair<std::size_t, std::size_t>(0, 1)));
  EXPECT_TRUE(kept.last().refutation.uses(Lemma::Symmetry));
}

TEST(SmtProof, HoldsTheCasesAndTheWinningMove) {
  const Kept kept(take_away + "lemma t(n): lose(n) iff n % 4 == 0", true);
  const std::vector<smt::Argument>& cases = data_of(kept.proof).explanation->cases;
  ASSERT_EQ(mapped(cases, &smt::Argument::way),
            (std::vector{smt::Argument::Way::EveryMove, smt::Argument::Way::SomeMove}));
  std::set<std::string> winning_takes;
  for (const smt::Argument& part : cases[1].parts)
    winning_takes.insert(kept.wording().list(part.move.value().parameters));
  EXPECT_EQ(winning_takes, (std::set<std::string>{"1", "2", "3"}));
}

TEST(SmtProof, AClaimAboutNumbersIsPlayedOut) {
  const Kept kept(halving + "lemma t: win(91720169172016)", true);
  ASSERT_TRUE(kept.last().is_played_out());
  EXPECT_TRUE(kept.last().base_cases->uses(Lemma::Equation));
  EXPECT_EQ(kept.proof->obligations(kept.module).size(), 1);
  EXPECT_NE(kept.proof->outline(kept.module).at(1).text.find("wins by the move"), std::string::npos);
}

TEST(SmtProof, SimplificationLeavesStepsButNoCertificate) {
  const Kept kept("lemma t(n): n + 1 > n");
  EXPECT_TRUE(is_false(kept.last().refutation.goal));
  EXPECT_FALSE(kept.proof->has_certificate());
  EXPECT_TRUE(kept.proof->obligations(kept.module).empty());
}

TEST(SmtProof, CoversWellFormedness) {
  const SmtSession game("game g(a, b) { move down: (a, b - 1)  move reset: (a - 1, 2 ^ b) }");
  EXPECT_EQ(properties(game.soundness().proof),
            (std::vector{Property::IsDefined, Property::Ends, Property::HasFiniteOptions}));
  const ProofStep& ends = data_of(game.soundness().proof).steps[1];
  EXPECT_EQ(ends.measure, ends.refutation.constants);
  const SmtSession def("def f(n): if n == 0 then 0 else n + f(n - 1)");
  EXPECT_EQ(properties(def.soundness().proof),
            (std::vector{Property::IsNotNegative, Property::IsDefined, Property::Ends}));
}

TEST(SmtProof, BoundsNestedCallsByAnArgument) {
  const SmtSession bounded("def g(c, n): if n == 0 then 0 else n - g(c, g(c, n - 1))");
  EXPECT_EQ(properties(bounded.soundness().proof),
            (std::vector{Property::IsWithinArgument, Property::IsDefined, Property::Ends}));
  EXPECT_EQ(data_of(bounded.soundness().proof).steps[0].argument, 1);
  // Each of these calls itself for ever, from some large number.
  for (const char* body : {"(if n == 10 ^ 9 then 2 * n + 1 else n) - g(g(n - 1))",
                           "n - g(g(n - 1) + (if n == 10 ^ 9 then n - g(n - 1) else 0))"}) {
    EXPECT_FALSE(SmtSession(std::string("def g(n): if n == 0 then 0 else ") + body).soundness().is_proved) << body;
  }
}

TEST(SmtProof, CoversBoundedRanges) {
  SmtSession session(halving + closed_form);
  Budget budget;
  const ProofPtr unrolled = session.prover().unroll(0, 20, budget).proof;
  EXPECT_EQ(data_of(unrolled).steps.at(0).range, Integer(20));
  EXPECT_TRUE(data_of(unrolled).steps.at(0).refutation.uses(Lemma::Equation));
  const ProofPtr in_bits = session.prover().check_bit_vectors(0, {}, 8, budget).proof;
  EXPECT_EQ(data_of(in_bits).steps.back().range, Integer(255));
  EXPECT_EQ(data_of(in_bits).steps.back().refutation.encoding.logic, smt::Logic::BitVectors);
  EXPECT_EQ(in_bits->measure(session.module()), "n");
}

TEST(SmtProof, AnAxiomAtItsArgumentsGivesTheFormula) {
  for (const std::string& text : {halving + closed_form, up_to_k, std::string("lemma t(j): ctz(2 ^ j) == j")}) {
    const Kept kept(text);
    ASSERT_TRUE(kept.last().refutation.uses(Lemma::Axiom)) << text;
    for (const Instance& instance : kept.last().refutation.instances) {
      if (instance.lemma != Lemma::Axiom) continue;
      EXPECT_TRUE(instance.axiom->at(instance.arguments) == instance.formula) << instance.axiom->name;
    }
  }
}

TEST(SmtProof, EveryInstanceIsTrueWhenTheGameIsPlayedOut) {
  for (const std::string& text :
       {halving + closed_form, up_to_k, ordered_heaps, take_away + "lemma t(n): grundy(n) == n % 4"}) {
    const Kept kept(text);
    const smt::Knowledge knowledge = {{smt::game_declaration(0), {.is_well_formed = true}}};
    Budget budget;
    smt::Theory theory(kept.module, knowledge, budget);
    smt::Playout playout(theory);
    smt::Refutation refutation = kept.last().refutation;
    smt::relocate(refutation, theory.store());
    std::size_t confirmed = 0;
    for (const Instance& instance : refutation.instances) {
      for (int i = 2; i <= 9 && instance.lemma != Lemma::BaseCase; ++i) {
        Values point = {i, 1 + i * i % 7};
        point.resize(refutation.constants.size());
        const Term formula = substitute(instance.formula, refutation.constants, theory.store().numbers(point));
        const std::optional<Term> truth = playout.evaluate(formula, work_per_millisecond * 100);
        if (!truth) continue;  // It has a witness, or a term outside its domain.
        EXPECT_TRUE(is_true(*truth)) << smt::lemma_name(instance) << " at " << to_string(point) << " in " << text;
        ++confirmed;
      }
    }
    EXPECT_GE(confirmed, 20) << text;
  }
}

TEST(SmtProof, ACertificateNamesTheLemmaOfEachAssertion) {
  SmtSession session(halving + closed_form);
  Budget budget;
  for (const ProofPtr& proof :
       {session.soundness().proof, session.prove_last().proof, session.prover().unroll(0, 9, budget).proof,
        session.prover().check_bit_vectors(0, {}, 8, budget).proof}) {
    ASSERT_TRUE(proof->has_certificate());
    for (const Obligation& obligation : proof->obligations(session.module())) {
      std::istringstream lines(obligation.smtlib);
      for (std::string before, line; std::getline(lines, line); before = line) {
        EXPECT_TRUE(!line.starts_with("(assert") || before.starts_with("; [")) << line;
      }
    }
  }
}

/// A run that keeps its trace.
struct Recorder : Trace {
  Recorder() { run.set_trace(this); }
  bool wants_queries() const override { return true; }
  void record(const TraceEvent& event) override { events.push_back(event); }
  Budget budget(Work milliseconds) {
    return Budget(milliseconds * work_per_millisecond, Budget::forever, default_memory_limit(), &run);
  }
  std::string result_of(const std::string& step) const {
    const auto found = std::ranges::find_if(events, [&](const TraceEvent& event) { return event.path.back() == step; });
    return found == events.end() ? "" : found->result;
  }

  Run run;
  std::vector<TraceEvent> events;
};

std::string without_comments(const std::string& script) {
  std::istringstream lines(script);
  std::string kept;
  for (std::string line; std::getline(lines, line);) kept += line.starts_with(';') ? "" : line + '\n';
  return kept;
}

TEST(SmtProof, ACertificateIsAQueryThatZ3FoundUnsatisfiable) {
  const std::string digits = "lemma t(a, b): popcount(a + 2 * b) <= bit_length(a + 2 * b)";
  for (const std::string& text : {halving + closed_form, up_to_k, ordered_heaps, digits}) {
    SmtSession session(text, text == ordered_heaps);
    Recorder recorder;
    Budget budget = recorder.budget(20'000);
    const std::vector<Finding> findings = {
        text == digits ? Finding{} : session.prover().prove(0, {}, budget), session.prover().unroll(0, 5, budget),
        text == up_to_k ? Finding{} : session.prover().check_bit_vectors(0, {}, 4, budget)};
    std::set<std::string> answered;
    for (const TraceEvent& event : recorder.events) {
      if (event.result.starts_with("unsat")) answered.insert(without_comments(event.query));
    }
    std::size_t compared = 0;
    for (const Finding& finding : findings) {
      for (const Obligation& obligation : finding.proof->obligations(session.module())) {
        EXPECT_TRUE(answered.contains(without_comments(obligation.smtlib))) << obligation.smtlib;
        ++compared;
      }
    }
    EXPECT_GE(compared, 1) << text;
  }
}

TEST(SmtTrace, ShowsEachAttemptAndChangesNothing) {
  SmtSession session(halving + closed_form);
  Recorder recorder;
  Budget traced = recorder.budget(1000);
  session.prover().check_well_formedness(smt::game_declaration(0), traced);
  const Work before = traced.spent();
  session.prover().prove(0, {}, traced);
  EXPECT_TRUE(recorder.result_of("all at once, with the measure `n`, level 0").starts_with("the goal is impossible"));
  EXPECT_TRUE(recorder.result_of("arithmetic, level 0").starts_with("stuck at n = "));
  EXPECT_NE(recorder.result_of("induction on `n`, level 1"), "");
  Budget untraced(1000 * work_per_millisecond - before);
  session.prover().prove(0, {}, untraced);
  EXPECT_EQ(traced.spent() - before, untraced.spent());
}

}  // namespace
}  // namespace gameproof::testing
