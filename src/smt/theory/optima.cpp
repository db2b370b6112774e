#include "smt/theory/optima.hpp"

#include <algorithm>

#include "smt/terms/intervals.hpp"
#include "smt/theory/outcomes.hpp"

namespace gameproof::smt {
namespace {

constexpr int most_last_moves = 2;

enum class Aim : std::uint8_t { Greatest, Least, LeastThatWins };

Term is_best_offer(Theory& theory, Term call, const std::vector<Step>& steps, Aim aim) {
  TermStore& store = theory.store();
  Terms laws;
  Terms attained = {!can_move(steps, store) && is_zero(call)};
  for (const Step& step : steps) {
    const Term offer = offer_of(theory, call, step);
    const Term counts = aim == Aim::LeastThatWins ? theory.loses(call->function.index, step.parts) : store.truth(true);
    const Term is_better = aim == Aim::Greatest ? lt(call, offer) : lt(offer, call);
    laws.push_back(!can_take(step, counts && is_better));
    attained.push_back(can_take(step, counts && eq(call, offer)));
  }
  laws.push_back(store.any(attained));
  return store.all(laws);
}

/// That the call's value is a length of some play, and not just taken to be 0.
Term has_length(Theory& theory, Term length_call) {
  const Term domain = theory.domain(length_call);
  if (!is_call(length_call, Symbol::Remoteness)) return domain;
  return domain && !theory.draws(length_call->function.index, heaps_of(length_call));
}

}  // namespace

Term seeks_greatest(Theory& theory, Term optimum_call) {
  if (!is_call(optimum_call, Symbol::Remoteness)) return theory.store().truth(!is_call(optimum_call, Symbol::Shortest));
  return !theory.wins(optimum_call->function.index, heaps_of(optimum_call));
}

Term makes_offer(Theory& theory, Term optimum_call, const Step& step) {
  if (!is_call(optimum_call, Symbol::Remoteness)) return theory.store().truth(true);
  const GameId game = optimum_call->function.index;
  const Term wins = theory.wins(game, heaps_of(optimum_call));
  const Term loses = theory.loses(game, heaps_of(optimum_call));
  return choose(wins, theory.loses(game, step.parts), loses);
}

Term offer_of(Theory& theory, Term optimum_call, const Step& step) {
  const Term of_target = theory.optimum(optimum_call->function, step.parts);
  return is_call(optimum_call, Symbol::Score) ? step.score - of_target : of_target + 1;
}

/// Best play changes between winners and losers at each move, and here it always ends with the same outcome.
std::optional<Term> has_winning_parity(const Module& module, Term remoteness_call) {
  const Game& game = module.games[remoteness_call->function.index];
  const Outcome other = opposite(outcome_without_move(game));
  const auto names_other = [&](const Ending& ending) { return outcome_at(game, ending) == other; };
  if (std::ranges::any_of(game.endings, names_other)) return std::nullopt;
  const Term is_even = is_zero(modulo(remoteness_call, 2));
  return game.is_misere ? is_even : !is_even;
}

Term optimum_equation(Theory& theory, Term optimum_call) {
  const GameId game = optimum_call->function.index;
  const std::vector<Step> steps = theory.steps(optimum_call);
  const auto is_best = [&](Aim aim) { return is_best_offer(theory, optimum_call, steps, aim); };
  if (is_call(optimum_call, Symbol::Shortest)) return is_best(Aim::Least);
  if (!is_call(optimum_call, Symbol::Remoteness)) return is_best(Aim::Greatest);
  const Term wins = theory.wins(game, heaps_of(optimum_call));
  const Term loses = theory.loses(game, heaps_of(optimum_call));
  return theory.store().all({implies(wins, is_best(Aim::LeastThatWins)), implies(loses, is_best(Aim::Greatest)),
                             implies(!wins && !loses, is_zero(optimum_call))});
}

Instances optimum_lemmas(Theory& theory, Term optimum_call) {
  if (is_call(optimum_call, Symbol::Score)) return {};
  const GameId game = optimum_call->function.index;
  const Terms& position = optimum_call->args;
  Instances lemmas = {{ge(optimum_call, 0), Lemma::NotNegative, optimum_call, position}};
  if (!is_call(optimum_call, Symbol::Remoteness)) return lemmas;
  if (const std::optional<Term> parity = has_winning_parity(theory.module(), optimum_call)) {
    const Term of_winner = implies(theory.wins(game, heaps_of(optimum_call)), *parity);
    const Term of_loser = implies(theory.loses(game, heaps_of(optimum_call)), !*parity);
    const Term law = implies(theory.domain(optimum_call), of_winner && of_loser);
    lemmas.push_back({law, Lemma::RemotenessParity, optimum_call, position});
  }
  return lemmas;
}

/// The second law follows from the first, and saves the search for a move.
Instance zero_length_lemma(Theory& theory, Term length_call) {
  const Term is_over = !can_move(theory.steps(length_call), theory.store());
  const Term is_none = is_zero(length_call);
  const Term laws = iff(is_none, is_over) && implies(has_least_move(theory, length_call), !is_none);
  return {implies(has_length(theory, length_call), laws), Lemma::ZeroLength, length_call, length_call->args};
}

Instance length_order_lemma(Theory& theory, Term remoteness_call) {
  const GameId game = remoteness_call->function.index;
  const Term shortest = theory.optimum({Symbol::Shortest, game}, heaps_of(remoteness_call));
  const Term longest = theory.optimum({Symbol::Longest, game}, heaps_of(remoteness_call));
  const Term is_between = le(shortest, remoteness_call) && le(remoteness_call, longest);
  return {implies(has_length(theory, remoteness_call), is_between), Lemma::LengthOrder, remoteness_call,
          remoteness_call->args};
}

bool asks_about_last_moves(Term goal) {
  return has_subterm(goal, [](Term term) {
    if (!is_comparison(term)) return false;
    const Linear form = linear(term[0]);
    return form.parts.size() == 1 && is_length_call(form.parts[0].first) && abs(form.constant) <= most_last_moves;
  });
}

Term has_least_move(Theory& theory, Term game_call) {
  TermStore& store = theory.store();
  return store.any(mapped(theory.steps(game_call), [&](const Step& step) {
    Bounds bounds;
    narrow(step.variables, step.is_legal, bounds);
    const Terms least = mapped(step.variables, [&](Term x) { return store.number(bounds[x].low.value_or(0)); });
    return substitute(step.is_legal, step.variables, least);
  }));
}

}  // namespace gameproof::smt
