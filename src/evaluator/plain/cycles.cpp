#include "evaluator/plain/cycles.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "core/text.hpp"
#include "core/vectors.hpp"
#include "evaluator/plain/moves.hpp"
#include "evaluator/position_text.hpp"

namespace gameproof::evaluator {
namespace {

constexpr std::size_t moves_shown = 8;

Play find_play(Interpreter& interpreter, const Memo& memo, const Values& from, const Values& to) {
  OptionStream stream(interpreter, memo.game, from, OptionStream::Order::SmallestFirst);
  while (std::optional<Play> play = stream.next()) {
    for (const Values& part : split_into_parts(play->target, memo.width)) {
      if (memo.key_of(part, *interpreter.budget) == to) return std::move(*play);
    }
  }
  throw InternalFault("the evaluator lost a move of a cycle");
}

std::string mend_for(const Game& game) {
  const std::string mend = "break the cycle with a `where` on the move, or with `ends when`";
  const bool could_be_endless = !splits_heaps(game) && !has_scores(game);
  return mend + (could_be_endless ? "; or add `endless play draws`, if such play is a draw" : "");
}

}  // namespace

/// Tells the cycle from a move that does not go down, which is the likely culprit.
void refuse_cycle(Interpreter& interpreter, const Memo& memo, std::vector<Values> cycle) {
  std::rotate(cycle.begin(), std::ranges::min_element(cycle, is_smaller), cycle.end());
  Budget reporting = interpreter.budget->aside(unlimited_work);
  const BudgetLoan loan(interpreter.budget, &reporting);
  const Game& game = interpreter.module.games[memo.game];
  const auto text_of = [&](const Values& position) { return describe_coordinates(game, position); };
  const std::string start = text_of(cycle[0]);
  Span span;
  std::string moves;
  for (std::size_t i = 0; i < std::min(cycle.size(), moves_shown); ++i) {
    const Values& next = cycle[(i + 1) % cycle.size()];
    const Option option = find_play(interpreter, memo, cycle[i], next).to_option();
    const Move& move = game.moves[option.move];
    if (i == 0) span = move.span;
    const std::string player = game.players.empty() ? "" : mover_name(game, cycle[i]) + " plays ";
    moves += fmt::format(", {}{} to {}", player, move.name, joined(mapped(option.parts, text_of), " & "));
    if (!is_among(next, option.parts)) moves += ", which plays as " + text_of(next);
  }
  if (cycle.size() > moves_shown) {
    moves += fmt::format(", and {} more moves back to {}", cycle.size() - moves_shown, start);
  }
  if (!game.givens.empty()) moves += ", where " + describe(game.variables, first_few(cycle[0], game.givens.size()));
  throw RuleFault(
      {.span = span,
       .cause = fmt::format("play in `{}` can go on for ever, in a cycle: from {}{}", game.name, start, moves),
       .mend = mend_for(game)});
}

}  // namespace gameproof::evaluator
