// The outcomes of a game in which play may go on for ever.
//
// Its equation has false solutions: around a loop, positions may be called winners and losers in turn. So no guess is
// admitted here, whether from the claim in hand, a symmetry or a hint. The winners and losers are those that proved
// facts state, and those that follow by retrograde analysis, so they are among the true ones. The true ones are the
// least solution of the equation. So if these obey it, there are no others, and all remaining positions draw.
#include <fmt/core.h>

#include "automata/games/game_solver.hpp"
#include "automata/games/retrograde.hpp"
#include "core/trace.hpp"

namespace gameproof::automata {
namespace {

constexpr int most_rounds = 200;
constexpr Work rounds_work = 40 * work_per_millisecond;

}  // namespace

bool GameSolver::solve_endless(GameId game) {
  Algebra& algebra = theory_.algebra;
  const Work before = algebra.budget().spent();
  StatementReader reader = reader_for(game, ValueKind::Outcome, Coding::Natural);
  const Statement proved = read_facts(reader);
  PossibleOutcomes possible(rules(game), proved.exclusions);

  Filling filling;
  if (const Dfa open = possible.open(); !algebra.is_empty(open)) {
    const TraceStep step(algebra.budget(), "work back from the ends");
    RetrogradeAnalysis& analysis = filling.retrograde.emplace(RetrogradeAnalysis{.open_before = open});
    possible.settle_ends();
    algebra.attempt(rounds_work + 5 * (algebra.budget().spent() - before), [&] {
      while (analysis.rounds < most_rounds && possible.go_back_one_move()) ++analysis.rounds;
    });
    analysis.open_after = possible.open();
  }
  const Dfa losing = possible.sure(Outcome::Loss);
  const Dfa decided = algebra.either(losing, possible.sure(Outcome::Win));
  const Outcomes outcomes = {losing, algebra.minus(rules(game).positions(), decided)};

  const TraceStep step(algebra.budget(), "check that no more positions win or lose");
  Dfa faults;
  const std::size_t largest = algebra.largest_automaton_in([&] { faults = outcome_faults(rules(game), outcomes); });
  if (!possible.is_consistent() || !algebra.is_empty(faults)) {
    note_failure({game, ValueKind::Outcome},
                 Unsupported(fmt::format("play in `{}` may go on for ever, so a formula that obeys its equation need "
                                         "not be true; and its outcomes follow neither from the claims that are proved "
                                         "nor by working back from its ends",
                                         rules(game).game().name)));
    return false;
  }
  const EquationCheck check = {Equation::Closure, positions(game), rules(game).steps().size(), largest};
  keep_outcomes(game, outcomes, proved, filling, check);
  return true;
}

}  // namespace gameproof::automata
