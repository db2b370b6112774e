#include "checker/steps.hpp"

#include "checker/claim_check.hpp"

namespace gameproof::checker {

std::vector<ClaimId> Workshop::facts() const { return claim_ ? engines_.facts_for(*claim_) : std::vector<ClaimId>(); }

Finding Workshop::prove_step(ClaimId step, Budget& budget) {
  engines_.add_step(step, claim_);
  ClaimCheck check(engines_, step);
  if (check.needs_lists()) return {.reason = "a step of the proof still speaks of lists"};
  const TraceStep trace(budget, check.claim().name);
  check.may_prove(budget);
  check.run(stage::step_cross_check, budget);

  const bool automata_first = check.speaks_of_digits();
  if (!check.evidence().counterexample()) {
    // The first prover leaves some work for the second.
    Budget most = budget.share(budget.remaining() - (engines_.options().engine ? 0 : budget.remaining() / 4));
    check.run(automata_first ? stage::automata : stage::quick_smt, most);
  }
  if (!check.evidence().counterexample()) check.run(automata_first ? stage::quick_smt : stage::automata, budget);
  return check.evidence().decision();
}

}  // namespace gameproof::checker
