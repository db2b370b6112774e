#include "checker/discover_coordinates.hpp"

#include <algorithm>

#include "checker/discover_claim.hpp"
#include "checker/discover_tables.hpp"
#include "core/connectives.hpp"

namespace gameproof::checker {
namespace {

/// A learnt automaton is printed with its arguments, and `h[0]` is no name.
void name_arguments(Definition& automaton) {
  for (Variable& argument : automaton.variables) {
    std::ranges::replace(argument.name, '[', '_');
    std::erase(argument.name, ']');
  }
}

}  // namespace

std::optional<Discovery> discover_by_coordinates(Engines& engines, const discovery::Question& question,
                                                 Budget& budget) {
  const auto write_out = [&](Budget& share) { return engines.expander().fixed_game(question.game, share); };
  const auto* expanded = run_stage(stage::expansion, engines.options(), budget, write_out).value_or(nullptr);
  if (expanded == nullptr) return std::nullopt;

  Discovery of_members;
  {
    Budget most = budget.share(budget.remaining() / 4 * 3);
    of_members =
        discover_from_tables(engines, position_question(engines.module(), expanded->game, question.kind), most);
  }
  if (!of_members.solution) return of_members;

  Module& module = engines.module();
  discovery::Answer answer = of_members.answer;
  for (ExprPtr* part : {&answer.value, &answer.winners, &answer.draws, &answer.domain}) {
    const ExprPtr guess = *part;
    if (!guess) continue;
    if (guess->op == Op::Call) name_arguments(module.definitions[guess->index]);
    *part = lists::fixed::restored(guess, question.variables, expanded->layout);
  }
  if (contains(*answer.domain, [](const Expr& node) { return node.op == Op::Draw; })) {
    answer.domain = negation(ask_at_position(Op::Draw, question));
  }
  ClaimCheck check(engines, state(module, question, answer));
  Budget closing = budget.untimed(unlimited_work);
  if (of_members.solution->finding.verdict == Verdict::Proved) {
    check.run(stage::guess_automata, budget);
    check.run(stage::guess_quick_smt, budget);
    check.run(stage::guess_rank, budget);
  }
  if (check.evidence().is_proved()) {
    return Discovery{
        .solution = accept_guess(engines, check, closing, budget), .lemmas = {*of_members.solution}, .answer = answer};
  }
  std::optional<CheckedClaim> kept = keep_as_conjecture(engines, check, closing, budget);
  if (!kept) return Discovery{.reason = "the guess from the tables could not be confirmed on the lists"};
  if (kept->finding.reason.empty()) kept->finding.reason = of_members.solution->finding.reason;
  return Discovery{.solution = std::move(kept), .answer = answer};
}

}  // namespace gameproof::checker
