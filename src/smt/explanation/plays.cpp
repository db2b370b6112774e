#include "smt/explanation/plays.hpp"

#include <algorithm>

#include "smt/theory/optima.hpp"
#include "smt/theory/outcomes.hpp"

namespace gameproof::smt {
namespace {

constexpr std::size_t most_played_positions = 8;
constexpr Work effort_per_position = 200 * work_per_millisecond;

/// Gives a term's value, or some other term if the playout leaves it open.
using Judge = std::function<Term(Term)>;

std::optional<Play> final_play(Theory& theory, Term call, const Judge& judge) {
  const GameId game = call->function.index;
  for (const Outcome outcome : {Outcome::Loss, Outcome::Win, Outcome::Draw}) {
    const Term ends = meets_ending_named(theory, game, call->args, outcome);
    if (is_true(judge(ends))) return Play{call, Play::Result::Ended, ends, {}, outcome};
  }
  const Term is_stuck = !can_move(theory.steps(game, call->args), theory.store());
  if (has_subterm(is_stuck, is_exists) || !is_true(judge(is_stuck))) return std::nullopt;
  const Term is_unnamed = !meets_named_ending(theory, game, call->args);
  return Play{
      call, Play::Result::NoMove, is_stuck && is_unnamed, {}, outcome_without_move(theory.module().games[game])};
}

Play outcome_play(Theory& theory, Term call, const std::vector<Step>& moves, const Judge& judge) {
  const GameId game = call->function.index;
  const Term is_unnamed = !meets_named_ending(theory, game, call->args);
  const Term loses = theory.loses(game, {call->args});
  if (is_true(judge(loses))) return {call, Play::Result::AllMovesLose, loses && is_unnamed};
  const Term draws = theory.draws(game, {call->args});
  if (is_true(judge(draws))) return {call, Play::Result::Drawn, draws && is_unnamed};
  for (const Step& move : moves) {
    const Term is_good = move.is_legal && theory.loses(game, move.parts);
    if (is_true(judge(is_good))) return {call, Play::Result::MoveWins, is_good, {move}};
  }
  const Term wins = theory.wins(game, {call->args});
  const Term known = is_outcome_call(call) ? call : wins;
  return {call, Play::Result::HasValue, is_false(judge(known)) ? !known : known};
}

std::optional<Play> optimum_play(Theory& theory, Term call, const std::vector<Step>& moves, const Judge& judge) {
  for (const Step& move : moves) {
    const Term attains = eq(call, offer_of(theory, call, move));
    const Term is_best = theory.store().all({move.is_legal, makes_offer(theory, call, move), attains});
    if (is_true(judge(is_best))) return Play{call, Play::Result::MoveIsBest, is_best, {move}};
  }
  return std::nullopt;
}

std::optional<Play> play_out(Workspace& workspace, Term call) {
  Theory& theory = workspace.theory;
  const Judge judge = [&](Term term) { return workspace.playout.evaluate(term, effort_per_position).value_or(term); };
  const Term value = judge(call);
  if (!is_value(value)) return std::nullopt;
  if (std::optional<Play> last = final_play(theory, call, judge)) return last;
  const std::vector<Step> steps = theory.steps(call->function.index, call->args);
  if (is_outcome_call(call)) return outcome_play(theory, call, steps, judge);
  std::optional<Play> best = is_optimum_call(call) ? optimum_play(theory, call, steps, judge) : std::nullopt;
  return best ? best : Play{call, Play::Result::HasValue, eq(call, value)};
}

}  // namespace

std::vector<Play> plays_of(Workspace& workspace, Term goal) {
  const Terms calls = subterms(goal, [](Term term) { return is_game_call(term) && are_values(term->args); });
  if (calls.size() > most_played_positions) return {};
  std::vector<Play> plays;
  for (const Term call : calls) {
    const auto is_the_same = [&](const Play& play) { return asks_the_same(play.call, call); };
    if (call->function.heaps > 1 || std::ranges::any_of(plays, is_the_same)) continue;
    std::optional<Play> play = play_out(workspace, call);
    if (!play) continue;
    if (play->moves.empty()) play->moves = workspace.theory.steps(call->function.index, call->args);
    plays.push_back(*play);
  }
  return plays;
}

}  // namespace gameproof::smt
