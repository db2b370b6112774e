#include "automata/games/bracket.hpp"

#include <algorithm>

namespace gameproof::automata {

Bracket::Bracket(Rules& rules, int precision)
    : upper(rules.with_possible_moves(precision)), lower(upper.with_sure_moves()) {}

std::vector<std::size_t> Bracket::inexact_moves() {
  std::vector<std::size_t> moves;
  for (const Step& step : upper.steps()) {
    if (!step.doubts.empty()) add_once(moves, step.move);
  }
  std::ranges::sort(moves);
  return moves;
}

BracketFaults outcome_faults(Bracket& bracket, const Outcomes& outcomes) {
  Rules& upper = bracket.upper;
  Algebra& algebra = upper.theory().algebra;
  Dfas faults = {outcome_faults(bracket.lower, outcomes), outcome_faults(upper, outcomes)};
  const bool is_hopeless = !algebra.is_empty(algebra.all(faults));
  // In misère play a position with no sure move wins the lower game for that reason, and may win the upper game by a
  // move that is not legal. It wins in between only if each move that it may have is a winning one.
  if (outcome_without_move(upper.game()) != Outcome::Loss) {
    faults.push_back(upper.has_option(bracket.lower.dead_ends(), algebra.minus(upper.positions(), outcomes.losing)));
  }
  return {algebra.any(std::move(faults)), is_hopeless};
}

/// The least missing value only grows with the options, so that of the game lies between the other two.
BracketFaults grundy_faults(Bracket& bracket, const GrundyValues& values) {
  const Dfa faults = grundy_faults(bracket.lower, values);
  return {bracket.lower.theory().algebra.is_empty(faults) ? grundy_faults(bracket.upper, values) : faults};
}

}  // namespace gameproof::automata
