// A proof by automata, in words.
#include <fmt/core.h>

#include "automata/proof/proof.hpp"
#include "core/text.hpp"

namespace gameproof::automata {
namespace {

std::string subject(const SolutionStep& step) {
  switch (step.kind) {
    case ValueKind::Outcome: return step.drawing ? "outcomes" : "losing positions";
    case GAMEPROOF_OPTIMA: return std::string(facts_of(step.kind).plural);
    case ValueKind::Grundy: return step.cap ? fmt::format("Grundy values below {}", *step.cap) : "Grundy values";
  }
  return {};
}

std::string origin(const SolutionStep& step, const Module& module) {
  std::vector<std::string> means;
  if (!step.filling.symmetries.empty()) means.emplace_back("by symmetry");
  if (step.filling.retrograde) means.emplace_back("by the rules");
  if (!step.filling.hints.empty()) means.push_back("by evaluating " + counted(step.filling.hints.size(), "position"));
  if (step.filling.sampled > 0) means.push_back("by a guess from " + counted(step.filling.sampled, "position"));
  if (step.sources.empty()) return means.empty() ? "those that are already known" : "found " + listed(means);

  const auto name_of = [&](ClaimId claim) { return fmt::format("`{}`", module.claims[claim].name); };
  const std::string reading = "read from " + listed(mapped(step.sources, name_of));
  return means.empty() ? reading : reading + ", and completed " + listed(means);
}

const char* statement(Equation equation) {
  switch (equation) {
    case Equation::NormalPlay: return "a position wins exactly when it has a move to a losing position";
    case Equation::MiserePlay: return "a position wins exactly when it has no move, or one to a losing position";
    case Equation::NamedEndings:
      return "a position wins exactly when it is a won ending, or has a move to a losing position";
    case Equation::Draws:
    case Equation::Closure:
      return "a position with no move has the outcome of its ending, and another wins if some option loses, loses "
             "if all options win, and otherwise draws";
    case Equation::LeastMissingValue: return "each is the least value that none of the position's options has";
    case Equation::FewestMoves: return "each is 0 where there is no move, or else 1 more than the least of an option";
    case Equation::MostMoves: return "each is 0 where there is no move, or else 1 more than the greatest of an option";
    case Equation::Remoteness:
      return "each is 0 where there is no move, or else 1 more than the least of a winner's losing options, or than "
             "the greatest of a loser's options";
    case Equation::BestScore:
      return "each is 0 where there is no move, or else the most by which a move's gain exceeds the score of its "
             "target";
  }
  return "";
}

/// How the equation was checked, if not with the game's own moves.
std::vector<OutlineStep> outline_of_bracket(const SolutionStep& step, const Game& game) {
  if (!step.check.bracket) return {};
  const auto name_of = [&](std::size_t move) { return fmt::format("`{}`", game.moves[move].name); };
  const BracketStep& bracket = *step.check.bracket;
  if (bracket.inexact_moves.empty())
    return {{2, "Linear bounds on the terms in the rules settle which moves are legal."}};
  std::vector<OutlineStep> lines = {
      {2, fmt::format("Automata cannot express {}, so the game is put between two that they can: one has only the "
                      "moves that linear bounds show to be legal, and one has all that the bounds leave possible. "
                      "Quotients, divisors and factors up to {} are kept exact.",
                      listed(mapped(bracket.inexact_moves, name_of)), bracket.precision)}};
  if (step.kind == ValueKind::Grundy) {
    lines.push_back({2, "Each smaller value is reached by a sure move, and no possible move keeps the value."});
    return lines;
  }
  lines.push_back({2, "Each winner that must move has a sure move to a loser, and no possible move joins two losers."});
  if (step.drawing) {
    lines.push_back({2,
                     "Each draw that must move has a sure move to a draw. No possible move leads from a draw to a "
                     "loser, or back."});
  }
  if (game.is_misere) {
    lines.push_back({2,
                     "A position with no sure move may have none at all. It is a winner, and every move that it "
                     "may have leads to a loser."});
  }
  return lines;
}

std::vector<OutlineStep> outline_of(const std::vector<GivenCase>& cases, const Module& module) {
  std::vector<OutlineStep> lines;
  for (const GivenCase& item : cases) {
    lines.push_back({0, fmt::format("Let `{}`.", gameproof::describe(item.givens, item.values))});
    for (const OutlineStep& step : item.proof->outline(module)) lines.push_back({step.depth + 1, step.text});
  }
  lines.push_back({0, "The `where` allows no other values."});
  return lines;
}

}  // namespace

std::vector<OutlineStep> AutomataProof::outline(const Module& module) const {
  if (!cases.empty()) return outline_of(cases, module);
  std::vector<OutlineStep> lines = {{0, fmt::format("Numbers are read digit by digit in {}.", describe(numeration))}};
  std::optional<GameId> game;
  for (const auto& shared : solutions) {
    const SolutionStep& step = *shared;
    if (std::exchange(game, step.game) != step.game) {
      lines.push_back({0, fmt::format("The game `{}` is solved by an automaton.", module.games[step.game].name)});
    }
    lines.push_back(
        {1, fmt::format("Its {} ({}) are {}.", subject(step), counted(step.states, "state"), origin(step, module))});
    lines.push_back(
        {1, fmt::format("They obey the game's equation at every position: {}.", statement(step.check.equation))});
    lines = concatenated(std::move(lines), outline_of_bracket(step, module.games[step.game]));
    if (step.check.equation == Equation::Closure) {
      lines.push_back({1,
                       "Play may go on for ever, so that alone proves nothing. But none of these wins and losses is "
                       "a guess, and the equation shows that there are no others."});
    }
  }
  lines.push_back({0, "The automaton of the values at which the claim is false or undefined accepts nothing."});
  if (conclusion.largest_automaton > 1) {
    lines.push_back({1, fmt::format("The largest automaton on the way has {} states.", conclusion.largest_automaton)});
  }
  return lines;
}

}  // namespace gameproof::automata
