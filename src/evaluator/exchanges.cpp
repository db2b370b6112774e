#include "evaluator/exchanges.hpp"

#include "evaluator/plain/interpreter.hpp"

namespace gameproof::evaluator {

std::vector<std::vector<std::size_t>> exchangeable_groups(const Module& module, GameId game,
                                                          const std::vector<Declaration>& well_formed, Budget& budget) {
  Interpreter interpreter(module);
  const BudgetLoan loan(interpreter.budget, &budget);
  for (const Declaration declaration : well_formed) interpreter.rulebook.assume_well_formed(declaration);
  // The argument is an induction along the moves.
  if (module.games[game].allows_endless_play || !interpreter.rulebook.is_well_formed(game)) return {};
  return interpreter.rulebook.exchangeable(game);
}

}  // namespace gameproof::evaluator
