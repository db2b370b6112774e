#include "checker/player_lessons.hpp"

#include <utility>

#include "checker/solutions.hpp"

namespace gameproof::checker {

std::optional<GameId> Lessons::game_solved_by(ClaimId claim, bool is_one_sided) const {
  const Claim& stated = engines_.module().claims[claim];
  const std::optional<StatedSolution> solution = stated_solution(stated);
  if (!solution || stated.kind == ClaimKind::Fallacy || solution->is_one_sided != is_one_sided) return std::nullopt;
  return solution->query->index;
}

/// The automata go first, because they can also find the moves.
bool Lessons::prove_quickly(ClaimId claim, Budget& budget) {
  const bool is_proved = scheduler_.establish(
      claim, {stage::solution_cross_check, stage::solution_automata, stage::quick_smt, stage::quick_summaries}, budget);
  if (is_proved || !engines_.needs_lists({Declaration::Kind::Claim, claim})) return is_proved;
  // A theorem about heaps side by side may rest on the Grundy values of one.
  const Module& module = engines_.module();
  const Expr& query = *stated_solution(module.claims[claim]).value().query;
  if (query.index == game_ && is_several_heaps(*query.args[0]) && !module.games[game_].is_misere) {
    if (const std::optional<ClaimId> found = discover_solution(Scope::Heaps, budget)) unused_discovery_ = found;
  }
  return scheduler_.establish(claim, {stage::summaries}, budget);
}

/// A solution may rest on an earlier one of another game.
bool Lessons::prove_with_other_games(ClaimId claim, Budget& budget) {
  if (prove_quickly(claim, budget)) return true;
  bool has_news = false;
  for (; next_other_game_ < claim; ++next_other_game_) {
    const std::optional<GameId> solved = game_solved_by(next_other_game_);
    if (solved && solved != game_ && prove_quickly(next_other_game_, budget)) has_news = true;
  }
  return has_news && prove_quickly(claim, budget);
}

std::optional<ClaimId> Lessons::discover_solution(Scope scope, Budget& budget) {
  StageRun run(stage::discovery_for_play, engines_.options(), budget);
  return scheduler_.solve_game(game_, ValueKind::Outcome, run.budget, scope);
}

/// Goes on from `next` through the solutions that the file states, until `prove` succeeds.
template <typename Prove>
bool Lessons::prove_next_solution(ClaimId& next, const Prove& prove) {
  while (next < engines_.declared_claims()) {
    const ClaimId claim = next++;
    if (game_solved_by(claim) != game_ || engines_.is_fact(claim) || !prove(claim)) continue;
    latest_ = claim;
    return true;
  }
  return false;
}

bool Lessons::learn_quickly(Scope scope, Budget& budget) {
  if (prove_next_solution(next_quick_, [&](ClaimId claim) { return prove_with_other_games(claim, budget); })) {
    return true;
  }
  const std::optional<ClaimId> found =
      unused_discovery_ ? std::exchange(unused_discovery_, std::nullopt) : discover_solution(scope, budget);
  if (found) latest_ = found;
  return found.has_value();
}

bool Lessons::learn_one_sided_claims(Budget& budget) {
  bool has_news = false;
  while (next_one_sided_ < engines_.declared_claims()) {
    const ClaimId claim = next_one_sided_++;
    if (game_solved_by(claim, true) != game_ || !prove_quickly(claim, budget)) continue;
    latest_ = claim;
    has_news = true;
  }
  return has_news;
}

bool Lessons::learn_at_length(Budget& budget) {
  return prove_next_solution(next_long_, [&](ClaimId claim) { return scheduler_.establish_fully(claim, budget); });
}

bool Lessons::has_unproved_solution() const {
  for (ClaimId claim = next_long_; claim < engines_.declared_claims(); ++claim) {
    if (game_solved_by(claim) == game_ && !engines_.is_fact(claim)) return true;
  }
  return false;
}

}  // namespace gameproof::checker
