#include "checker/steps.hpp"

#include <array>

#include "checker/claim_check.hpp"
#include "checker/expansions.hpp"
#include "language/printer.hpp"

namespace gameproof::checker {

std::vector<ClaimId> Workshop::facts() const { return claim_ ? engines_.facts_for(*claim_) : std::vector<ClaimId>(); }

Finding Workshop::prove_step(ClaimId step, Budget& budget) {
  engines_.add_step(step, claim_);
  ClaimCheck check(engines_, step);
  if (check.needs_lists() && (lists_ == Lists::Refused || !check.fixed_length(budget))) {
    return {.reason = "a step of the proof still speaks of lists"};
  }
  TraceStep trace(budget, check.claim().name);
  if (trace.is_traced()) {
    const ExprPtr statement = make(Op::Implies, {check.claim().where, check.claim().body});
    trace.set_result(language::print(engines_.module(), *statement));
  }
  check.may_prove(budget);
  check.run(stage::step_cross_check, budget);
  if (engines_.expansions().is_case(step)) check.run(stage::case_rank, budget);

  // Either prover may be quick where the other never ends, so each has a short turn before any has a long one.
  const std::array<Stage, 4> turns =
      check.speaks_of_digits()
          ? std::array{stage::step_quick_automata, stage::step_quick_smt, stage::step_automata, stage::step_smt}
          : std::array{stage::step_quick_smt, stage::step_quick_automata, stage::step_smt, stage::step_automata};
  for (const Stage& turn : turns) {
    if (!check.evidence().counterexample()) check.run(turn, budget);
  }
  return check.evidence().decision();
}

}  // namespace gameproof::checker
