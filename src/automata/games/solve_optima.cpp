// Guess and check for lengths of play and scores, and outcomes that are guessed from the parity of remoteness.
#include <fmt/core.h>

#include "automata/games/game_solver.hpp"

namespace gameproof::automata {
namespace {

std::vector<Coding> codings_for(ValueKind kind, const Game& game, Numeration numeration) {
  if (kind == ValueKind::Score) return {Coding::Signed};
  if (!has_powers(numeration) || splits_heaps(game)) return {Coding::Natural};
  return {Coding::Natural, Coding::Power};
}

Equation equation_of(ValueKind kind) {
  switch (kind) {
    case ValueKind::Shortest: return Equation::FewestMoves;
    case ValueKind::Longest: return Equation::MostMoves;
    case ValueKind::Remoteness: return Equation::Remoteness;
    case ValueKind::Score: return Equation::BestScore;
    case ValueKind::Outcome:
    case ValueKind::Grundy: break;
  }
  throw InternalFault("the automata took outcomes or Grundy values for an optimum");
}

/// Throws unless the equation of OptimumEquation is the true one, and has one solution.
void require_one_solution(const Game& game, ValueKind kind) {
  const auto refuse = [&](const char* cause) {
    throw Unanswered(fmt::format("automata cannot tell the {} of `{}`, {}", facts_of(kind).plural, game.name, cause));
  };
  const bool adds_up = kind == ValueKind::Shortest || kind == ValueKind::Longest;
  if (!adds_up && splits_heaps(game)) refuse("which splits heaps");
  if (kind != ValueKind::Remoteness && game.allows_endless_play) refuse("where play may go on for ever");
}

/// The outcome of an even remoteness, if all ends but the draws have the same one.
std::optional<Outcome> outcome_at_even_remoteness(Rules& rules) {
  Algebra& algebra = rules.theory().algebra;
  if (algebra.is_empty(rules.ends_in(Outcome::Win))) return Outcome::Loss;
  if (algebra.is_empty(rules.ends_in(Outcome::Loss))) return Outcome::Win;
  return std::nullopt;
}

/// What a statement about remoteness says about outcomes.
Statement by_parity(Statement stated, Coding coding, Outcome at_even, Rules& rules) {
  Theory& theory = rules.theory();
  Algebra& algebra = theory.algebra;
  const Track value = rules.value_track();
  Scope scope(algebra, theory.atoms);
  while (scope.track_count() <= value) scope.new_track();
  const Linear parity = scope.remainder(decoded(coding, {on_track(value)}, scope), 2);

  const Dfa excluded = stated.exclusions[0];
  const Dfa allowed = algebra.minus(valid_codes(coding, value, theory), excluded);
  stated.exclusions.resize(2);
  for (const Outcome outcome : {Outcome::Win, Outcome::Loss}) {
    const Dfa fits = scope.equal(parity, number(outcome == at_even ? 0 : 1));
    stated.exclusions[exclusion_of(outcome)] =
        algebra.minus(rules.positions(), algebra.exists({value}, {allowed, fits}));
  }
  if (has_draws(rules.game())) stated.exclusions.push_back(algebra.exists(value, excluded));
  return stated;
}

}  // namespace

const SolvedOptimum* GameSolver::solved_optimum(GameId game, ValueKind kind) const {
  const auto known = optima_.find({game, kind});
  return known == optima_.end() ? nullptr : &known->second;
}

const Optimum& GameSolver::optimum(GameId game, ValueKind kind) {
  if (solved_optimum(game, kind) == nullptr) {
    require_one_solution(theory_.module.games[game], kind);
    if (kind == ValueKind::Remoteness) outcomes(game);
    if (solved_optimum(game, kind) == nullptr) solve(game, kind, false);
    if (solved_optimum(game, kind) == nullptr) throw unsolved({game, kind}, facts_of(kind).plural);
  }
  inquiry_->used.insert({game, kind});
  return solved_optimum(game, kind)->values;
}

/// A value is held as a power only if some statement of it could not be read otherwise.
bool GameSolver::try_codings(GameId game, ValueKind kind,
                             const std::function<bool(Coding, const std::vector<Statement>&)>& use) {
  for (const Coding coding : codings_for(kind, rules(game).game(), theory_.algebra.numeration())) {
    StatementReader reader = reader_for(game, kind, coding);
    try {
      if (use(coding, gather(reader))) return true;
    } catch (const Unsupported& refusal) {
      if (refusal.wanted) throw;
      note_failure({game, kind}, refusal);
    }
    if (reader.refusals().empty()) break;
  }
  return false;
}

bool GameSolver::solve_optimum(GameId game, ValueKind kind, Work before) {
  if (kind == ValueKind::Score) rules(game).scored_steps();
  const Outcomes known = kind == ValueKind::Remoteness ? solutions_.at(game).outcomes : Outcomes();
  return try_codings(game, kind, [&](Coding coding, const std::vector<Statement>& bodies) {
    OptimumEquation equation(rules(game), kind, coding, known);
    return try_statements({game, kind}, bodies, before, [&](const Statement& stated, Completion& completion) {
      return try_optimum(game, equation, stated, completion);
    });
  });
}

bool GameSolver::try_optimum(GameId game, OptimumEquation& equation, const Statement& stated, Completion& completion) {
  const Dfa graph = completion.optimum(stated.exclusions, equation);
  if (!graph) return false;
  const ValueKind kind = equation.kind();
  const auto check = check_equation({game, kind}, equation_of(kind), stated, [&] { return equation.faults(graph); });
  if (!check) return false;
  SolutionStep step = {game,  kind,          coordinates(game), stated.sources, completion.filling(),
                       graph, graph->size(), std::nullopt,      *check};
  step.coding = equation.coding();
  optima_[{game, kind}] = {Optimum::from_graph(graph, equation.coding(), rules(game).value_track(), theory_),
                           std::make_shared<const SolutionStep>(std::move(step))};
  return true;
}

/// The parities are only a candidate for the outcomes, which is checked like any other.
bool GameSolver::solve_by_parity(GameId game, const std::vector<Statement>& about_outcomes, Work before) {
  if (!is_mentioned(game, ValueKind::Remoteness)) return false;
  const std::optional<Outcome> at_even = outcome_at_even_remoteness(rules(game));
  if (!at_even) return false;
  const Subject subject = {game, ValueKind::Outcome};
  const bool is_solved = try_codings(game, ValueKind::Remoteness, [&](Coding coding, std::vector<Statement> bodies) {
    std::erase_if(bodies, [](const Statement& stated) { return stated.sources.empty(); });
    for (Statement& stated : bodies) {
      // Only the first of each list includes the claim, which may be false.
      const Statement& beside = &stated == bodies.data() ? about_outcomes.front() : about_outcomes.back();
      stated = together(beside, by_parity(stated, coding, *at_even, rules(game)), theory_.algebra);
    }
    return try_statements(subject, bodies, before, std::bind_front(&GameSolver::try_outcomes, this, game));
  });
  if (auto failure = inquiry_->failures.extract({game, ValueKind::Remoteness}); failure && !is_solved) {
    note_failure(subject, failure.mapped());
  }
  return is_solved;
}

}  // namespace gameproof::automata
