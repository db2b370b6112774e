#include "smt/theory/outcomes.hpp"

#include "smt/terms/quantifiers.hpp"

namespace gameproof::smt {
namespace {

/// That play is over at the call's position, with this outcome. An ended position has no legal step.
Term is_over_as(Theory& theory, Term outcome_call, const std::vector<Step>& steps, Outcome outcome) {
  const GameId game = outcome_call->function.index;
  const Term by_ending = meets_ending_named(theory, game, outcome_call->args, outcome);
  if (outcome != outcome_without_move(theory.module().games[game])) return by_ending;
  const Term is_stuck = !can_move(steps, theory.store());
  return by_ending || (is_stuck && !meets_named_ending(theory, game, outcome_call->args));
}

}  // namespace

bool asks_the_same(Term call, Term other) {
  if (!is_outcome_call(call) || !is_outcome_call(other)) return call == other;
  return call->function.index == other->function.index && call->args == other->args;
}

Term can_take(const Step& step, Term condition) {
  const Term body = step.is_legal && condition;
  return step.variables.empty() ? body : exists(step.variables, body);
}

Term can_move(const std::vector<Step>& steps, TermStore& store) {
  return store.any(mapped(steps, [&](const Step& step) { return can_take(step, store.truth(true)); }));
}

Term meets_ending_named(Theory& theory, GameId game, const Terms& position, Outcome outcome) {
  TermStore& store = theory.store();
  const Game& rules = theory.module().games[game];
  if (!has_named_endings(rules)) return store.truth(false);
  Terms ways;
  Term goes_on = store.truth(true);
  for (const Ending& ending : rules.endings) {
    GAMEPROOF_REQUIRE(!ending.winner);
    const Term holds = theory.translate(*ending.condition, position);
    if (ending.outcome == outcome) ways.push_back(goes_on && holds);
    goes_on = goes_on && !holds;
    if (is_false(goes_on)) break;
  }
  return store.any(ways);
}

Term meets_named_ending(Theory& theory, GameId game, const Terms& position) {
  Terms ways;
  for (const Outcome outcome : {Outcome::Loss, Outcome::Win, Outcome::Draw}) {
    ways.push_back(meets_ending_named(theory, game, position, outcome));
  }
  return theory.store().any(ways);
}

Terms deciding_ways(Theory& theory, Term outcome_call, const std::vector<Step>& steps) {
  const GameId game = outcome_call->function.index;
  const bool asks_win = is_call(outcome_call, Symbol::Win);
  Terms ways = mapped(steps, [&](const Step& step) {
    return can_take(step, asks_win ? theory.loses(game, step.parts) : !theory.wins(game, step.parts));
  });
  ways.push_back(is_over_as(theory, outcome_call, steps, Outcome::Win));
  if (!asks_win) ways.push_back(is_over_as(theory, outcome_call, steps, Outcome::Draw));
  return ways;
}

Term outcome_equation(Theory& theory, Term outcome_call) {
  const std::vector<Step> steps = theory.steps(outcome_call->function.index, outcome_call->args);
  const Term has_way = theory.store().any(deciding_ways(theory, outcome_call, steps));
  return iff(outcome_call, is_call(outcome_call, Symbol::Win) ? has_way : !has_way);
}

Instance exclusion_lemma(Theory& theory, Term outcome_call) {
  const GameId game = outcome_call->function.index;
  const Terms& position = outcome_call->args;
  const Term wins = theory.wins(game, {position});
  return {!wins || !theory.loses(game, {position}), Lemma::Exclusion, wins, position};
}

}  // namespace gameproof::smt
