// Unsatisfiable cores, made minimal by deletion. Z3 confirms each smaller query, so each is one that it has answered.
#include "smt/instantiation/refutations.hpp"

#include <algorithm>

#include "core/trace.hpp"
#include "smt/proof/certificate.hpp"

namespace gameproof::smt {
namespace {

constexpr std::size_t most_shrunk_instances = 60;

Work effort_left(Workspace& workspace) { return std::min(greatest_query, workspace.theory.budget().remaining() / 2); }

/// Keeps the instances that pass the test, if they still contradict the goal. The test gets each one's place in the
/// script too, where the goal is 0.
bool keep_if(Workspace& workspace, Refutation& refutation,
             const std::function<bool(const Instance&, std::size_t)>& keeps) {
  Refutation smaller = {refutation.constants, refutation.goal, {}, refutation.encoding};
  for (std::size_t i = 0; i < refutation.instances.size(); ++i) {
    if (keeps(refutation.instances[i], i + 1)) smaller.instances.push_back(refutation.instances[i]);
  }
  if (smaller.instances.size() == refutation.instances.size()) return false;
  if (ask_about(workspace, smaller, false).status != Status::Unsatisfiable) return false;
  refutation = std::move(smaller);
  return true;
}

}  // namespace

Reply ask_about(Workspace& workspace, const Refutation& query, bool is_tracking) {
  const std::optional<Script> script = write_script(workspace.theory.module(), query);
  if (!script) return {};
  return workspace.solver.check(*script, std::vector(query.instances.size() + 1, is_tracking), query.encoding.tactic,
                                effort_left(workspace), workspace.theory.budget(), "part of a proof");
}

Refutation trimmed(Workspace& workspace, const InstantiationLoop& loop) {
  Refutation refutation = loop.refutation();
  keep_if(workspace, refutation, [&](const Instance& instance, std::size_t place) {
    return !is_tracked(instance) || std::ranges::binary_search(loop.core(), place);
  });
  return refutation;
}

bool drop_lemma(Workspace& workspace, Refutation& refutation, Lemma lemma) {
  return keep_if(workspace, refutation, [&](const Instance& instance, std::size_t) { return instance.lemma != lemma; });
}

void shrink(Workspace& workspace, Refutation& refutation) {
  if (refutation.instances.empty()) return;
  const TraceStep step(workspace.theory.budget(), "shorten the proof");
  drop_lemma(workspace, refutation, Lemma::Claim);
  const std::vector<ClaimId> claims = Derivation{{{.refutation = refutation}}}.lemmas();
  for (auto claim = claims.rbegin(); claim != claims.rend() && claims.size() > 1; ++claim) {
    keep_if(workspace, refutation, [&](const Instance& instance, std::size_t) {
      return instance.lemma != Lemma::Claim || instance.claim != *claim;
    });
  }
  drop_lemma(workspace, refutation, Lemma::BaseCase);
  const Reply reply = ask_about(workspace, refutation, true);
  if (reply.status != Status::Unsatisfiable) return;
  keep_if(workspace, refutation,
          [&](const Instance&, std::size_t place) { return std::ranges::binary_search(reply.core, place); });
  if (refutation.instances.size() >= most_shrunk_instances) return;
  for (std::size_t dropped = refutation.instances.size(); dropped > 0; --dropped) {
    keep_if(workspace, refutation, [&](const Instance&, std::size_t place) { return place != dropped; });
  }
}

std::optional<Refutation> refute_by_equations(Workspace& workspace, Term goal) {
  Refutation refutation = {.goal = goal, .encoding = {Logic::Nonlinear, Tactic::Simplex}};
  if (is_false(goal)) return refutation;
  refutation.instances = workspace.playout.equations_for(goal);
  Script script = write_script(workspace.theory.module(), refutation).value_or(Script{});
  script.probes.clear();
  script.probe_text.clear();
  const Reply reply = workspace.solver.check(script, {}, Tactic::Simplex, effort_left(workspace),
                                             workspace.theory.budget(), "equations at numbers");
  if (reply.status == Status::Unknown) workspace.is_short_of_work = true;
  return reply.status == Status::Unsatisfiable ? std::optional(std::move(refutation)) : std::nullopt;
}

std::optional<ProofStep> complete(Workspace& workspace, ProofStep step) {
  const Refutation& refutation = step.refutation;
  const auto goal_at = [&](const Terms& point) { return substitute(refutation.goal, refutation.constants, point); };
  const Terms failures = mapped(refutation.base_points(), goal_at);
  if (failures.empty()) return step;
  step.base_cases = refute_by_equations(workspace, workspace.theory.store().any(failures));
  return step.base_cases ? std::optional(std::move(step)) : std::nullopt;
}

}  // namespace gameproof::smt
