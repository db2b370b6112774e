// Where the raw facts of an instance have quantifiers, Z3's own formula is first derived from them, as a bridge: the
// other instances speak of its quantifiers. If the raw facts are too hard, all are bridged, since normal forms share
// more.
#include "lean/replay/replay.hpp"

#include <algorithm>

#include "core/limited.hpp"
#include "core/trace.hpp"
#include "lean/ground/certificate.hpp"
#include "lean/replay/background.hpp"
#include "lean/replay/instances.hpp"
#include "smt/instantiation/refutations.hpp"
#include "smt/proof/proof.hpp"

namespace gameproof::lean {
namespace replay {
namespace {

using ground::StepId;
using smt::Lemma;

constexpr std::size_t most_instances_tried_singly = 40;
constexpr Work work_for_a_bridge = 1000 * work_per_millisecond;
constexpr Work work_for_raw_facts = 2000 * work_per_millisecond;

/// A formula that Z3 was told, and the facts that stand for it.
struct Assertion {
  smt::Term formula;
  Facts facts;
  bool needs_bridge = false;
};

/// Keeps the instances of an unsatisfiable core, for as long as that drops any. False if Z3 does not refute them.
bool cut_to_core(smt::Workspace& workspace, smt::Refutation& refutation) {
  for (bool is_first = true; !refutation.instances.empty(); is_first = false) {
    const smt::Reply reply = ask_about(workspace, refutation, true);
    if (reply.status != smt::Status::Unsatisfiable) return !is_first;
    smt::Instances core;
    for (const std::size_t place : reply.core) {
      if (place > 0) core.push_back(refutation.instances[place - 1]);
    }
    if (core.size() == refutation.instances.size()) break;
    refutation.instances = std::move(core);
  }
  return true;
}

void drop_single_instances(smt::Workspace& workspace, smt::Refutation& refutation) {
  if (refutation.instances.size() > most_instances_tried_singly) return;
  for (std::size_t place = refutation.instances.size(); place-- > 0;) {
    smt::Refutation smaller = refutation;
    smaller.instances.erase(smaller.instances.begin() + static_cast<std::ptrdiff_t>(place));
    if (ask_about(workspace, smaller, false).status == smt::Status::Unsatisfiable) refutation = std::move(smaller);
  }
}

/// Whether the second would have no Lean form either.
bool is_alike(const smt::Instance& a, const smt::Instance& b) {
  const bool has_call =
      a.lemma != Lemma::Claim && a.lemma != Lemma::Axiom && a.subject != smt::Term() && b.subject != smt::Term();
  return a.lemma == b.lemma && a.claim == b.claim && a.axiom == b.axiom &&
         (!has_call || a.subject->function == b.subject->function);
}

class Replay {
 public:
  Replay(Development& development, smt::Workspace& workspace, ClaimId claim, const smt::Derivation& derivation)
      : workspace_(workspace),
        step_(derivation.steps.back()),
        refutation_(step_.is_played_out() && step_.base_cases ? *step_.base_cases : step_.refutation),
        bench_(development, workspace.theory),
        induction_(bench_, claim, refutation_.constants, step_.measure),
        instances_(bench_, quantifiers_, induction_, derivation, refutation_) {}

  std::string run() {
    const std::vector<Assertion> assertions = needed_assertions();
    Budget*& budget = bench_.development().budget_slot();
    std::optional<StepId> contradiction =
        within_share(budget, work_for_raw_facts, [&] { return refute(assertions, false); }).value_or(std::nullopt);
    if (!contradiction) contradiction = refute(assertions, true);
    if (!contradiction)
      throw NoProof(background_.gap().empty() ? "a step of Z3's proof could not be repeated" : background_.gap());
    Fact proof = write_refutation(bench_.development(), bench_.store(), steps_, *contradiction);
    proof.proof = quantifiers_.with_witnesses(proof.proof);
    return induction_.conclude(proof);
  }

 private:
  Assertion assertion_of(smt::Term formula, Facts facts, bool names_its_quantifier) {
    const auto hides = [&](const Fact& fact) {
      if (!names_its_quantifier) return hides_cases(bench_, fact.formula);
      const Raws& sides = fact.formula->args;
      return hides_cases(bench_, sides[0]) && hides_cases(bench_, sides[1]);
    };
    const bool needs_bridge = std::ranges::any_of(facts, hides);
    return {formula, std::move(facts), needs_bridge};
  }

  /// Where a lemma has no Lean form, Z3 is asked to do without it.
  std::vector<Assertion> needed_assertions() {
    smt::Refutation allowed = refutation_;
    allowed.encoding.logic = smt::Logic::Linear;
    std::string reason = "its proof needs Z3's own nonlinear arithmetic";
    for (bool is_first = true;; is_first = false) {
      smt::Refutation core = allowed;
      if (!step_.is_played_out() && !cut_to_core(workspace_, core)) throw NoProof(reason);
      if (!step_.is_played_out()) drop_single_instances(workspace_, core);
      std::vector<Assertion> assertions = {assertion_of(core.goal, {induction_.failure()}, false)};
      try {
        for (const smt::Instance& instance : core.instances) {
          const bool is_on_quantifier = instance.lemma == Lemma::Witness || instance.lemma == Lemma::Introduction;
          assertions.push_back(assertion_of(instance.formula, instances_.facts_for(instance, core), is_on_quantifier));
        }
        return assertions;
      } catch (const NoProof& failure) {
        if (is_first) reason = failure.what();
        const smt::Instance& lacking = core.instances[assertions.size() - 1];
        std::erase_if(allowed.instances, [&](const smt::Instance& other) { return is_alike(lacking, other); });
        if (step_.is_played_out() || allowed.instances.empty()) throw NoProof(reason);
      }
    }
  }

  std::optional<StepId> derive(Raw goal, const std::vector<StepId>& premises) {
    return ground::derive(goal, premises, background_, steps_, bench_.development().budget());
  }

  /// Nothing if the formula does not follow, as where Z3's side has a value outside a domain that Lean leaves open.
  std::optional<StepId> bridge(smt::Term formula, const std::vector<StepId>& facts) {
    if (const auto found = bridges_.find(formula); found != bridges_.end()) return found->second;
    const auto is_definedness = [](smt::Term term) { return is_call(term, smt::Symbol::IsDefined); };
    if (has_subterm(formula, is_definedness)) return std::nullopt;
    const auto attempt = [&] { return derive(bench_.of(formula), facts); };
    const auto step = within_share(bench_.development().budget_slot(), work_for_a_bridge, attempt);
    return step ? bridges_[formula] = *step : std::nullopt;
  }

  std::optional<StepId> refute(const std::vector<Assertion>& assertions, bool bridges_all) {
    std::vector<StepId> premises;
    for (const Assertion& assertion : assertions) {
      const std::vector<StepId> facts = mapped(assertion.facts, [&](const Fact& fact) { return steps_.given(fact); });
      const bool is_bridged = bridges_all || assertion.needs_bridge;
      const std::optional<StepId> step = is_bridged ? bridge(assertion.formula, facts) : std::nullopt;
      premises = concatenated(std::move(premises), step ? std::vector{*step} : facts);
    }
    const Raw never = bench_.store().truth(false);
    const std::optional<StepId> step = derive(never, premises);
    return step ? std::optional(steps_.chain({}, {steps_.gate(never)[0], *step})) : std::nullopt;
  }

  smt::Workspace& workspace_;
  const smt::ProofStep& step_;
  const smt::Refutation& refutation_;
  Workbench bench_;
  Quantifiers quantifiers_{bench_};
  Background background_{bench_, quantifiers_};
  Induction induction_;
  Instances instances_;
  ground::Steps steps_;
  smt::TermMap<std::optional<StepId>> bridges_;
};

/// Raw terms have every def written out that is not recursive.
smt::Knowledge knowledge_of(const Module& module) {
  smt::Knowledge knowledge;
  for (DefinitionId id = 0; id < module.definitions.size(); ++id) {
    const Definition& def = module.definitions[id];
    if (def.body && !def.is_recursive) knowledge[smt::definition_declaration(id)].inline_depth = 1;
  }
  return knowledge;
}

}  // namespace
}  // namespace replay

std::optional<std::string> replay_derivation(Development& development, ClaimId claim, const Finding& finding) {
  const auto* proof = dynamic_cast<const smt::SmtProof*>(finding.proof.get());
  if (proof == nullptr) return std::nullopt;
  const smt::ProofStep& last = proof->derivation().steps.back();
  const bool is_of_claim = last.subject == Declaration{Declaration::Kind::Claim, claim};
  if (!is_of_claim || last.property != smt::Property::Holds || last.range) return std::nullopt;

  const TraceStep step(development.budget(), "replay of " + development.module().claims[claim].name);
  const smt::Knowledge knowledge = replay::knowledge_of(development.module());
  smt::Solver solver;
  smt::Workspace workspace(development.module(), knowledge, solver, development.budget());
  smt::Derivation derivation = {proof->derivation().steps};
  relocate(derivation, workspace.theory.store());
  return replay::Replay(development, workspace, claim, derivation).run();
}

}  // namespace gameproof::lean
