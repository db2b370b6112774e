// Who wins: the endings, and the equations of `win` and `lose`.
//
// In a game with draws these are two functions, and a draw is where neither holds. With endless play they are the least
// solution of their equations, which have others. So the equations are true, but do not tell all.
#pragma once

#include "smt/theory/lemmas.hpp"
#include "smt/theory/theory.hpp"

namespace gameproof::smt {

/// Whether two calls ask the same about one position. `win` and `lose` both ask for its outcome.
bool asks_the_same(Term call, Term other);

/// That the step can be taken, with parameters at which the condition holds.
Term can_take(const Step& step, Term condition);
Term can_move(const std::vector<Step>& steps, TermStore& store);

/// That the first ending to hold at the position names this outcome. `ends when` names none.
Term meets_ending_named(Theory& theory, GameId game, const Terms& position, Outcome outcome);
/// That it names any outcome.
Term meets_named_ending(Theory& theory, GameId game, const Terms& position);

/// For a call of win, the ways to win: it holds just if one does. For a call of lose, the ways out: it holds just if
/// none does. `steps` are those of the call's position, in any order.
Terms deciding_ways(Theory& theory, Term outcome_call, const std::vector<Step>& steps);
Term outcome_equation(Theory& theory, Term outcome_call);

/// That the call's position does not both win and lose.
Instance exclusion_lemma(Theory& theory, Term outcome_call);

}  // namespace gameproof::smt
