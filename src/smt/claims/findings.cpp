#include "smt/claims/findings.hpp"

#include <fmt/core.h>

#include "core/limited.hpp"
#include "smt/claims/bounded.hpp"
#include "smt/explanation/cases.hpp"
#include "smt/proof/proof.hpp"

namespace gameproof::smt {
namespace {

constexpr Work effort_for_impasse = 20 * work_per_millisecond;
constexpr Work effort_for_outline = 3000 * work_per_millisecond;

}  // namespace

Problem Findings::any_failure() const {
  return {"counterexample", statement_.constants, statement_.fails(), statement_.facts, symmetries_.exchanges};
}

std::optional<Finding> Findings::finish(const Attempt& attempt, Conclusion conclusion) {
  if (conclusion == Conclusion::Witnessed) return refute(attempt.loop.values().value_or(Values{}));
  return conclusion == Conclusion::Impossible ? conclude(attempt) : std::nullopt;
}

bool Findings::record(Property property, const Refutation& refutation, const Terms& measure) {
  std::optional<ProofStep> step = complete(workspace_, {statement_.declaration(), property, refutation});
  if (!step) return false;
  if (refutation.uses(Lemma::Hypothesis)) step->measure = measure;
  for (const Instance& instance : refutation.instances) {
    if (instance.lemma != Lemma::Symmetry) continue;
    const std::vector<ProofStep> owed = std::exchange(symmetries_.steps[instance.subject->function.index], {});
    derivation_.steps.insert(derivation_.steps.end(), owed.begin(), owed.end());
  }
  derivation_.steps.push_back(std::move(*step));
  return true;
}

void Findings::on_the_side(const std::function<void()>& action) {
  if (purpose_ != Purpose::Outline) return;
  Budget own = theory_.budget().aside(effort_for_outline);
  try {
    const BudgetLoan loan(theory_.store().budget_slot(), &own);
    action();
  } catch (const std::runtime_error&) {
    // A limit or a failure of the solver leaves a longer proof, or one without cases.
  }
}

std::optional<Finding> Findings::conclude(const Attempt& attempt) {
  Refutation refutation = trimmed(workspace_, attempt.loop);
  const bool is_induction = refutation.uses(Lemma::Hypothesis);
  // The shortest proof is sought among all the instances, but must be an induction just if the trimmed one is.
  on_the_side([&] {
    Refutation whole = attempt.loop.refutation();
    if (!is_induction && whole.uses(Lemma::Hypothesis) && !drop_lemma(workspace_, whole, Lemma::Hypothesis)) return;
    shrink(workspace_, whole);
    if (whole.uses(Lemma::Hypothesis) != is_induction) shrink(workspace_, whole = refutation);
    refutation = std::move(whole);
  });
  if (!record(Property::Holds, refutation, attempt.induction.measure)) return std::nullopt;
  on_the_side([&] {
    const StatedClaim stated = {statement_.claim, statement_.hints, statement_.constants, statement_.is_admitted,
                                statement_.is_false};
    derivation_.explanation = explain(workspace_, stated, derivation_.steps.back());
  });
  return Finding{.verdict = Verdict::Proved,
                 .method = is_induction ? Method::Induction : Method::Arithmetic,
                 .lemmas = derivation_.lemmas(),
                 .proof = std::make_shared<SmtProof>(derivation_)};
}

Finding Findings::refute(const Values& values) {
  found_ = counterexample(workspace_, statement_, values, values.empty());
  if (values.empty() || purpose_ == Purpose::Step) return *found_;
  if (const std::optional<Values> first = first_failure_if_near(workspace_, statement_, values)) {
    return counterexample(workspace_, statement_, *first, true);
  }
  InstantiationLoop loop(workspace_, any_failure());
  const bool is_smallest = loop.minimise_from(values);
  const Values best = loop.values().value_or(values);
  const bool may_change_verdict = !is_false(statement_.is_undefined) && best != values;
  if (may_change_verdict) return counterexample(workspace_, statement_, best, is_smallest);
  found_->counterexample = best;
  found_->is_smallest = is_smallest && has_counterexample(found_->verdict);
  return *found_;
}

void Findings::report_failure(const Attempt& attempt) {
  const InstantiationLoop& loop = attempt.loop.with_a_model();
  const std::string how =
      attempt.induction.measure.empty() ? "from the rules and lemmas" : "by " + attempt.induction.name;
  if (loop.values()) {
    stuck_ = {"the proof attempt " + how,   *loop.values(),          loop.is_spurious(), loop.model(),
              loop.grounding().instances(), loop.grounding().atoms()};
  } else if (!stuck_) {
    stuck_ = {"the proof attempt " + how};
  }
}

/// The work may be used up by now, so reading the model has a little of its own.
Finding Findings::unproved() const {
  const Impasse impasse = stuck_.value_or(Impasse{"the proof attempt"});
  Finding finding = {.counterexample = impasse.values, .reason = impasse.attempt + " got stuck"};
  Budget own = theory_.budget().aside(effort_for_impasse);
  const BudgetLoan loan(theory_.store().budget_slot(), &own);
  within_limits([&] {
    finding.reason = reason_for(workspace_, statement_, impasse);
    if (!impasse.model || purpose_ == Purpose::Step) return;
    finding.open_goal = std::make_shared<OpenGoal>(open_goal_at(workspace_, statement_, impasse));
  });
  return finding;
}

Finding Findings::stopped_by(const LimitReached& stop) const {
  if (found_) return *found_;
  if (!stuck_) throw LimitReached(stop);
  Finding stopped = unproved();
  stopped.reason = fmt::format("{}; until then, {}", stop.what(), stopped.reason);
  stopped.limit = stop.limit();
  return stopped;
}

}  // namespace gameproof::smt
