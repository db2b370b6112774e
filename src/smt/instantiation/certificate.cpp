// Trimming refutations, and writing them out with comments.
#include "smt/instantiation/certificate.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>

#include "core/text.hpp"

namespace gameproof::smt {
namespace {

constexpr std::size_t most_shrunk_assertions = 60;
constexpr Work greatest_query = 20'000 * work_per_millisecond;

std::string comment_on(const Assertion& assertion, const Module& module, const Wording& wording) {
  const auto at = [&] { return assertion.values.empty() ? "" : " at " + wording.tuple(assertion.values); };
  switch (assertion.role) {
    case Role::Equation: return "The equation of " + wording.text(assertion.subject) + ".";
    case Role::Arithmetic: return "A property of " + wording.text(assertion.subject) + ".";
    case Role::Symmetry: return fmt::format("By symmetry, {} is the same{}.", wording.text(assertion.subject), at());
    case Role::Fact: return fmt::format("The proved claim {}{}.", module.claims[assertion.fact].name, at());
    case Role::Hypothesis: return fmt::format("The induction hypothesis{}, if that is smaller.", at());
    case Role::Witness:
      return fmt::format("This atom stands for: {}. If it holds, it has a witness.", wording.text(assertion.subject));
    case Role::Introduction: return fmt::format("An example{} would show: {}.", at(), wording.text(assertion.subject));
    case Role::BaseCase: return fmt::format("Not{}: that is a base case, with an obligation of its own.", at());
    case Role::Goal:
    case Role::Restriction: break;
  }
  return {};
}

Obligation obligation(const Purpose& purpose, const Script& script) {
  std::string name = purpose.name;
  std::ranges::replace_if(
      name, [](char letter) { return letter < 0 || std::isalnum(letter) == 0; }, '_');
  return {name, purpose.meaning, as_comment("Expected answer: unsat. " + purpose.meaning) + script.text};
}

Work effort_left(Workspace& workspace) { return std::min(greatest_query, workspace.theory.budget().remaining() / 2); }

/// Keeps the goal and those that pass the test, if they still contradict one another.
template <typename Test>
bool keep_if(Workspace& workspace, Refutation& refutation, const Test& keeps) {
  std::vector<Assertion> kept;
  for (std::size_t i = 0; i < refutation.assertions.size(); ++i) {
    if (i == 0 || keeps(i)) kept.push_back(refutation.assertions[i]);
  }
  if (kept.size() == refutation.assertions.size()) return false;
  if (ask_about(workspace, refutation, kept, false).status != Status::Unsatisfiable) return false;
  refutation.assertions = std::move(kept);
  return true;
}

}  // namespace

Reply ask_about(Workspace& workspace, const Refutation& manner, const std::vector<Assertion>& assertions,
                bool is_tracking) {
  const std::optional<Script> script = write_script(workspace.theory, manner, assertions);
  if (!script) return {};
  return workspace.solver.check(*script, std::vector(assertions.size(), is_tracking), manner.tactic,
                                effort_left(workspace), workspace.theory.budget());
}

void trim(Workspace& workspace, Refutation& refutation) {
  keep_if(workspace, refutation, [&](std::size_t i) {
    return !is_tracked(refutation.assertions[i]) || std::ranges::binary_search(refutation.core, i);
  });
}

bool drop_role(Workspace& workspace, Refutation& refutation, Role role) {
  return keep_if(workspace, refutation, [&](std::size_t i) { return refutation.assertions[i].role != role; });
}

void shrink(Workspace& workspace, Refutation& refutation) {
  if (refutation.assertions.size() <= 1) return;
  drop_role(workspace, refutation, Role::Fact);
  std::set<ClaimId> uses;
  for (const Assertion& assertion : refutation.assertions) {
    if (assertion.role == Role::Fact) uses.insert(assertion.fact);
  }
  for (auto fact = uses.rbegin(); fact != uses.rend() && uses.size() > 1; ++fact) {
    keep_if(workspace, refutation, [&](std::size_t i) {
      return refutation.assertions[i].role != Role::Fact || refutation.assertions[i].fact != *fact;
    });
  }
  drop_role(workspace, refutation, Role::BaseCase);
  const Reply reply = ask_about(workspace, refutation, refutation.assertions, true);
  if (reply.status != Status::Unsatisfiable) return;
  keep_if(workspace, refutation, [&](std::size_t i) { return std::ranges::binary_search(reply.core, i); });
  if (refutation.assertions.size() > most_shrunk_assertions) return;
  for (std::size_t dropped = refutation.assertions.size(); dropped-- > 1;) {
    keep_if(workspace, refutation, [&](std::size_t i) { return i != dropped; });
  }
}

bool certify_by_equations(Workspace& workspace, Term goal, const Purpose& purpose,
                          std::vector<Obligation>& obligations) {
  if (is_false(goal)) return true;
  std::vector<ScriptLine> lines = {{goal, purpose.goal}};
  for (const Term equation : workspace.playout.equations_for(goal)) lines.push_back({equation});
  if (lines.size() > 1)
    lines[1].comment = "The rest are equations of games and defs at numbers, and values of built-ins.";
  Script script = write_integer_script(workspace.theory.module(), lines, false);
  script.probes.clear();
  script.probe_text.clear();
  const Reply reply =
      workspace.solver.check(script, {}, Tactic::Simplex, effort_left(workspace), workspace.theory.budget());
  if (reply.status != Status::Unsatisfiable) return false;
  obligations.push_back(obligation(purpose, script));
  return true;
}

bool certify(Workspace& workspace, const Refutation& refutation, const Purpose& purpose, const Wording& wording,
             std::vector<Obligation>& obligations) {
  if (refutation.assertions.empty()) return true;  // The goal simplified to `false`.
  const Module& module = workspace.theory.module();
  std::vector<std::string> comments;
  Terms base_cases;
  std::vector<std::string> points;
  for (const Assertion& assertion : refutation.assertions) {
    comments.push_back(comments.empty() ? purpose.goal : comment_on(assertion, module, wording));
    if (assertion.role != Role::BaseCase) continue;
    base_cases.push_back(substitute(refutation.assertions[0].formula, refutation.constants, assertion.values));
    points.push_back(wording.tuple(assertion.values));
  }
  const Term fails_early = workspace.theory.store().any(base_cases);
  if (refutation.constants.empty() && !base_cases.empty()) {
    return certify_by_equations(workspace, fails_early, purpose, obligations);
  }
  const Purpose base = {purpose.name + "_base_cases",
                        fmt::format("The base cases that {} leaves out, {} = {}, follow from the equations.",
                                    purpose.name, wording.tuple(refutation.constants), listed(points, 20)),
                        "Suppose that one of them fails."};
  if (!certify_by_equations(workspace, fails_early, base, obligations)) return false;
  const std::optional<Script> script = write_script(workspace.theory, refutation, refutation.assertions, comments);
  if (script) obligations.push_back(obligation(purpose, *script));
  return script.has_value();
}

}  // namespace gameproof::smt
