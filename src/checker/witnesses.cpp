#include "checker/witnesses.hpp"

#include <fmt/core.h>

#include "checker/solutions.hpp"
#include "core/text.hpp"
#include "core/vectors.hpp"
#include "language/printer.hpp"

namespace gameproof::checker {
namespace {

bool needs_lists(Engines& engines, ClaimId claim) { return engines.needs_lists({Declaration::Kind::Claim, claim}); }

bool may_need_witnesses(Engines& engines, ClaimId claim, Budget& budget) {
  const auto look = [&] {
    discovery::Subject subject(engines.module(), engines.module().claims[claim], engines.evaluator(), nullptr, budget);
    return discovery::may_need_witnesses(subject);
  };
  return !needs_lists(engines, claim) && within_limits(look).value.value_or(false);
}

std::string describe(const Module& module, ClaimId claim, const discovery::GuessedHints& guessed) {
  if (guessed.empty()) return "none found";
  std::string text = joined(language::print_hints(module, claim, guessed.hints(claim)), "; ");
  for (const discovery::GuessedStrategy& strategy : guessed.strategies) {
    if (strategy.is_complete) continue;
    text += fmt::format("; no move at {} of {} samples, such as {}", strategy.gaps.size(), strategy.points,
                        to_string(strategy.gaps[0]));
  }
  return text;
}

}  // namespace

discovery::GuessedHints guess_hints(Engines& engines, ClaimId claim, Budget& budget) {
  if (needs_lists(engines, claim)) return {};
  const auto guess = [&] {
    FactOracle facts(engines, budget);
    discovery::Subject subject(engines.module(), engines.module().claims[claim], engines.evaluator(), &facts, budget);
    return discovery::guess_hints(subject, engines.integer_facts_for(claim));
  };
  return within_limits(guess).value.value_or(discovery::GuessedHints());
}

void try_with_witnesses(Engines& engines, ClaimCheck& check, Turn turn, Budget& budget) {
  const Evidence& evidence = check.evidence();
  if (evidence.is_settled() || evidence.counterexample() || !engines.options().allows(Engine::Smt)) return;
  if (turn == Turn::Nonlinear && evidence.sweep().is_finite) return;  // Exhaustion is the surer way.
  Module& module = engines.module();
  Claim& claim = module.claims[check.id()];
  if (claim.kind == ClaimKind::Fallacy || discovery::is_nonlinear(module, claim) != (turn == Turn::Nonlinear)) return;
  if (!check.may_prove(budget) || !may_need_witnesses(engines, check.id(), budget)) return;
  // Each further move brings more cases, so the file's own go alone at first.
  if (!claim.hints.strategies.empty()) check.run(stage::smt_with_strategy, budget);
  if (evidence.is_settled() || evidence.counterexample()) return;

  discovery::GuessedHints guessed;
  {
    StageRun run(stage::witnesses, engines.options(), budget, claim.kind);
    guessed = guess_hints(engines, check.id(), run.budget);
    if (run.trace.is_traced()) run.trace.set_result(describe(module, check.id(), guessed));
  }
  const Hints added = guessed.hints(check.id());
  if (added.empty()) return;
  const Hints all = {concatenated(claim.hints.lemmas, added.lemmas),
                     concatenated(claim.hints.strategies, added.strategies),
                     concatenated(claim.hints.witnesses, added.witnesses)};
  Leads with_hints = {.open_goal = check.leads().open_goal,
                      .hints = all,
                      .hint_lines = language::print_hints(module, check.id(), added)};
  {
    const Override<Hints> loan(claim.hints, all);
    const Override<std::shared_ptr<const OpenGoal>> plain_goal(check.leads().open_goal, nullptr);
    const bool is_inductive = std::ranges::all_of(guessed.strategies, &discovery::GuessedStrategy::is_inductive);
    check.run(guessed.is_complete() && is_inductive ? stage::smt_with_witnesses : stage::smt_with_some_witnesses,
              budget);
    with_hints.open_goal_with_hints = check.leads().open_goal;
  }
  if (guessed.is_complete()) check.leads() = std::move(with_hints);
  if (evidence.is_proved() && check.id() < engines.declared_claims()) claim.hints = all;
}

}  // namespace gameproof::checker
