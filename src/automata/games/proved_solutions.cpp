// Solutions that proved claims state for every position, taken as they stand. Only a count or a sum asks for these.
//
// No other prover can count, so a game whose rules are outside the logic would otherwise leave a count open although
// its losers have a simple formula. No guess enters here: what true claims rule out is rightly ruled out.
#include "automata/games/game_solver.hpp"

namespace gameproof::automata {

Statement GameSolver::proved_statement(GameId game, ValueKind kind) {
  const Isolation isolation(theory_);
  StatementReader reader = reader_for(game, kind, Coding::Natural);
  return read_facts(reader);
}

std::optional<Outcomes> GameSolver::proved_outcomes(GameId game) {
  if (theory_.open_totals == 0 || solution(game) != nullptr) return std::nullopt;
  const auto [known, is_new] = inquiry_->proved_outcomes.try_emplace(game);
  if (!is_new) return known->second;
  Algebra& algebra = theory_.algebra;
  const Statement proved = proved_statement(game, ValueKind::Outcome);
  const bool may_draw = has_draws(theory_.module.games[game]);
  const auto must = [&](Outcome outcome) {
    Dfas sets = {positions(game)};
    for (const Outcome other : all_outcomes) {
      if (other != outcome && (may_draw || other != Outcome::Draw))
        sets.push_back(proved.exclusions[exclusion_of(other)]);
    }
    return algebra.all(std::move(sets));
  };
  const Outcomes stated = {must(Outcome::Loss), may_draw ? must(Outcome::Draw) : algebra.truth(false)};
  const Dfa covered = algebra.any({stated.losing, stated.drawing, must(Outcome::Win)});
  if (algebra.is_empty(algebra.minus(positions(game), covered))) {
    for (const ClaimId source : proved.sources) add_once(theory_.trusted_facts, source);
    return known->second = stated;
  }
  const std::optional<Function> values = proved_values(game);
  if (!values) return std::nullopt;
  const Track value = rules(game).value_track();
  const Dfa losing = algebra.exists({value}, {values->graph, theory_.atoms.track_equals(value, 0)});
  return known->second = Outcomes{losing, algebra.truth(false)};
}

std::optional<Function> GameSolver::proved_values(GameId game) {
  if (theory_.open_totals == 0) return std::nullopt;
  const Solution* solved = solution(game);
  if ((solved != nullptr && solved->values && !solved->values->cap) || !is_mentioned(game, ValueKind::Grundy)) {
    return std::nullopt;
  }
  const auto [known, is_new] = inquiry_->proved_values.try_emplace(game);
  if (!is_new) return known->second;
  Algebra& algebra = theory_.algebra;
  const Statement proved = proved_statement(game, ValueKind::Grundy);
  const Track value = rules(game).value_track();
  // The true value is never ruled out, so where one is left it is that.
  const Dfa left = algebra.minus(positions(game), proved.exclusions[0]);
  const Dfa two_left =
      algebra.intersect({left, algebra.moved_up(left, value), theory_.atoms.is_less(value, value + 1)});
  if (!algebra.is_empty(two_left)) return std::nullopt;
  for (const ClaimId source : proved.sources) add_once(theory_.trusted_facts, source);
  return known->second = Function::from_graph(left, value, algebra, theory_.atoms);
}

}  // namespace gameproof::automata
