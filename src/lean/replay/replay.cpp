// Where the raw facts of an instance have quantifiers, Z3's own formula is first derived from them, as a bridge: the
// other instances speak of its quantifiers. If the raw facts are too hard, all are bridged, since normal forms share
// more.
#include "lean/replay/replay.hpp"

#include <algorithm>

#include "core/limited.hpp"
#include "core/trace.hpp"
#include "lean/replay/instances.hpp"
#include "lean/replay/nonlinear.hpp"
#include "lean/replay/refuter.hpp"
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

/// What Z3 was told, and the facts that stand for it. The goal is taken for the hypothesis at the constants, denied.
struct Assertion {
  smt::Instance instance;
  Facts facts;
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
        claim_(claim),
        step_(derivation.steps.back()),
        refutation_(step_.is_played_out() && step_.base_cases ? *step_.base_cases : step_.refutation),
        bench_(development, workspace.theory),
        induction_(bench_, claim, refutation_.constants, step_.measure),
        instances_(bench_, refuter_.quantifiers(), induction_, derivation, refutation_) {}

  std::string run() {
    std::vector<Assertion> assertions = needed_assertions();
    std::optional<StepId> contradiction = refute(assertions);
    if (!contradiction && add_definedness(assertions)) contradiction = refute(assertions);
    if (!contradiction) throw refuter_.failure();
    return induction_.conclude(refuter_.proof_of(*contradiction));
  }

 private:
  /// Where a lemma has no Lean form, Z3 is asked to do without it.
  std::vector<Assertion> needed_assertions() {
    smt::Refutation allowed = linearised(workspace_, refutation_);
    const Assertion goal = {{allowed.goal, Lemma::Hypothesis, {}, allowed.constants}, {induction_.failure()}};
    std::string reason = "its proof needs Z3's own nonlinear arithmetic";
    for (bool is_first = true;; is_first = false) {
      smt::Refutation core = allowed;
      if (!step_.is_played_out() && !cut_to_core(workspace_, core)) throw NoProof(reason);
      if (!step_.is_played_out()) drop_single_instances(workspace_, core);
      std::vector<Assertion> assertions = {goal};
      try {
        for (const smt::Instance& instance : core.instances)
          assertions.push_back({instance, instances_.facts_for(instance, core)});
        return assertions;
      } catch (const NoProof& failure) {
        if (is_first) reason = failure.what();
        const smt::Instance& lacking = core.instances[assertions.size() - 1];
        std::erase_if(allowed.instances, [&](const smt::Instance& other) { return is_alike(lacking, other); });
        if (step_.is_played_out() || allowed.instances.empty()) throw NoProof(reason);
      }
    }
  }

  /// Whether there was any to add.
  bool add_definedness(std::vector<Assertion>& assertions) {
    bool has_added = false;
    for (Assertion& assertion : assertions) {
      const smt::Instance& instance = assertion.instance;
      if (instance.lemma != Lemma::Claim && instance.lemma != Lemma::Hypothesis) continue;
      const Facts more =
          instances_.definedness(instance.lemma == Lemma::Claim ? instance.claim : claim_, instance.arguments);
      assertion.facts = concatenated(assertion.facts, more);
      has_added = has_added || !more.empty();
      if (!more.empty()) bridges_.erase(instance.formula);
    }
    return has_added;
  }

  bool needs_bridge(const Assertion& assertion) const {
    const auto hides = [&](Raw formula) { return hides_cases(bench_, formula); };
    // One side of these is a quantifier of Z3's own.
    if (assertion.instance.lemma == Lemma::Witness || assertion.instance.lemma == Lemma::Introduction) {
      return std::ranges::all_of(assertion.facts[0].formula->args, hides);
    }
    return std::ranges::any_of(assertion.facts, hides, &Fact::formula);
  }

  std::optional<StepId> within(Work work, const std::function<std::optional<StepId>()>& attempt) {
    try {
      return within_share(bench_.development().budget_slot(), work, attempt).value_or(std::nullopt);
    } catch (const NoProof&) {
      return std::nullopt;
    }
  }

  /// The raw facts themselves if the formula does not follow, as where Z3's side has a value outside a domain.
  Refuter::Premises bridged(const Assertion& assertion) {
    const smt::Term formula = assertion.instance.formula;
    const Refuter::Premises facts = refuter_.assume(assertion.facts);
    if (!bridges_.contains(formula)) {
      const std::optional<StepId> step =
          within(work_for_a_bridge, [&] { return refuter_.derive(bench_.of(formula), facts); });
      bridges_[formula] = step ? Refuter::Premises{*step} : facts;
    }
    return bridges_.at(formula);
  }

  std::optional<StepId> refute(const std::vector<Assertion>& assertions) {
    const auto mostly_raw = [&](const Assertion& at) {
      return needs_bridge(at) ? bridged(at) : refuter_.assume(at.facts);
    };
    const Refuter::Premises premises = flattened(mapped(assertions, mostly_raw));
    if (const std::optional<StepId> step = within(work_for_raw_facts, [&] { return refuter_.refute(premises); }))
      return step;
    return refuter_.refute(flattened(mapped(assertions, [&](const Assertion& at) { return bridged(at); })));
  }

  smt::Workspace& workspace_;
  ClaimId claim_;
  const smt::ProofStep& step_;
  const smt::Refutation& refutation_;
  Workbench bench_;
  Refuter refuter_{bench_};
  Induction induction_;
  Instances instances_;
  smt::TermMap<Refuter::Premises> bridges_;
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
