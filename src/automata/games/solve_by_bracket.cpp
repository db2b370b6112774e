// Checks a candidate against ever closer brackets. A failure says nothing against the candidate, so it is no breach.
#include <fmt/core.h>

#include <array>

#include "automata/games/game_solver.hpp"
#include "core/trace.hpp"

namespace gameproof::automata {
namespace {

constexpr std::array precisions = {1, 2, 4, 8};

}  // namespace

bool GameSolver::has_moves_outside_logic(GameId game) const {
  const auto known = rules_.find(game);
  return known != rules_.end() && known->second && known->second->has_moves_outside_logic();
}

/// False if the values must stay unsolved although the game has other values that are solved.
bool GameSolver::prepare_moves(GameId game, ValueKind kind) {
  try {
    rules(game).steps();
    return true;
  } catch (const Unsupported& refusal) {
    // With endless play the equation proves nothing, and a length or a score has no equation for a bracket.
    const bool may_bracket = !is_optimum(kind) && !rules(game).game().allows_endless_play;
    if (!may_bracket || !has_moves_outside_logic(game)) throw;
    if (inquiry_->bracketing != nullptr) return true;
    if (solution(game) == nullptr) throw;
    note_failure({game, kind}, refusal);
    return false;
  }
}

Bracket& GameSolver::bracket(GameId game, int precision) {
  std::unique_ptr<Bracket>& known = brackets_[{game, precision}];
  if (!known) known = std::make_unique<Bracket>(rules(game), precision);
  return *known;
}

std::optional<EquationCheck> GameSolver::check_bracketed(Subject subject, Equation equation,
                                                         const std::function<BracketFaults(Bracket&)>& find_faults) {
  const GameId game = subject.first;
  Algebra& algebra = theory_.algebra;
  std::string failure;
  for (const int precision : precisions) {
    TraceStep step(algebra.budget(), fmt::format("check the equation of both games, exact up to {}", precision));
    Bracket& games = bracket(game, precision);
    BracketFaults faults;
    const std::size_t largest = algebra.largest_automaton_in([&] { faults = find_faults(games); });
    const auto fault = coordinates(game).smallest(faults.anywhere, {}, algebra, theory_.atoms);
    if (!fault) {
      step.set_result("holds");
      last_brackets_[game] = &games;
      const BracketStep used = {precision, games.inexact_moves()};
      return EquationCheck{equation, positions(game), games.upper.steps().size(), largest, used};
    }
    const std::string place =
        describe_position(rules(game).game(), coordinates(game).gather(fault->track_values, algebra.budget()));
    step.set_result("not confirmed at " + place);
    failure = fmt::format(
        "bounds on the moves of `{}` from both sides do not confirm the stated solution at {}; that says nothing "
        "against it",
        rules(game).game().name, place);
    if (faults.is_hopeless) break;
  }
  if (inquiry_->bracketing->failure.empty()) inquiry_->bracketing->failure = failure;
  note_failure(subject, Unsupported(failure));
  return std::nullopt;
}

Bracket* GameSolver::last_bracket(GameId game) const {
  const auto known = last_brackets_.find(game);
  return known == last_brackets_.end() ? nullptr : known->second;
}

}  // namespace gameproof::automata
