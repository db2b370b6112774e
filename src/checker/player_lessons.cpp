#include "checker/player_lessons.hpp"

#include <algorithm>
#include <utility>

#include "checker/solutions.hpp"
#include "core/vectors.hpp"

namespace gameproof::checker {

Lessons::Use Lessons::use_of(ClaimId claim) const {
  const Claim& stated = engines_.module().claims[claim];
  if (stated.kind == ClaimKind::Fallacy) return Use::None;
  const bool needs_whole = kind_ == ValueKind::Outcome && admits_sums(engines_.module().games[game_]);
  Use use = Use::None;
  for (const StatedSolution& solution : stated_solutions(stated)) {
    if (solution.speaks_of(game_, kind_)) {
      if (!solution.is_partial || !needs_whole) return Use::Solution;
      use = Use::Partial;
    }
    if (use == Use::None && solution.query->index != game_ && !solution.is_partial) use = Use::OtherGame;
  }
  return use;
}

/// The automata go first, because they can also find the moves. With scores two questions share the time, so Z3 has
/// its turn before the automata get much of it.
bool Lessons::prove_quickly(ClaimId claim, Budget& budget) {
  const auto usual = {stage::solution_cross_check, stage::solution_automata, stage::rank, stage::quick_smt,
                      stage::quick_bracketing,     stage::quick_summaries};
  const auto thrifty = {
      stage::solution_cross_check, stage::guess_quick_automata, stage::quick_smt, stage::solution_automata, stage::rank,
      stage::quick_summaries};
  const bool is_proved =
      scheduler_.establish(claim, has_scores(engines_.module().games[game_]) ? thrifty : usual, budget);
  if (is_proved || !engines_.needs_lists({Declaration::Kind::Claim, claim})) return is_proved;
  // A theorem about heaps side by side may rest on the Grundy values of one.
  const Module& module = engines_.module();
  const auto is_about_heaps = [&](const StatedSolution& solution) {
    return solution.speaks_of(game_, ValueKind::Outcome) && is_several_heaps(*solution.query->args[0]);
  };
  if (std::ranges::any_of(stated_solutions(module.claims[claim]), is_about_heaps) && !module.games[game_].is_misere) {
    if (const std::optional<ClaimId> found = discover_solution(Scope::Heaps, budget)) unused_discovery_ = found;
  }
  return scheduler_.establish(claim, {stage::summaries}, budget);
}

/// A solution may rest on an earlier one of another game.
bool Lessons::prove_with_other_games(ClaimId claim, Budget& budget) {
  if (prove_quickly(claim, budget)) return true;
  bool has_news = false;
  for (; next_other_game_ < claim; ++next_other_game_) {
    if (use_of(next_other_game_) == Use::OtherGame && prove_quickly(next_other_game_, budget)) has_news = true;
  }
  return has_news && prove_quickly(claim, budget);
}

std::optional<ClaimId> Lessons::discover_solution(Scope scope, Budget& budget) {
  Stage discovery = stage::discovery_for_play;
  if (was_hurried_) ++discovery.milliseconds;  // The scheduler repeats a discovery only with more work.
  StageRun run(discovery, engines_.options(), budget);
  const std::optional<ClaimId> found = scheduler_.solve_game(game_, kind_, run.budget, scope);
  if (!found && budget.is_past_deadline()) was_hurried_ = true;
  return found;
}

/// Goes on from `next` through the solutions that the file states, until `prove` succeeds.
template <typename Prove>
bool Lessons::prove_next_solution(ClaimId& next, const Prove& prove) {
  while (next < engines_.declared_claims()) {
    const ClaimId claim = next++;
    if (use_of(claim) != Use::Solution || is_among(claim, learnt_) || !prove(claim)) continue;
    learnt_.push_back(claim);
    latest_ = claim;
    return true;
  }
  return false;
}

bool Lessons::learn_stated(Budget& budget) {
  const ClaimId first = next_quick_;
  if (prove_next_solution(next_quick_, [&](ClaimId claim) { return prove_with_other_games(claim, budget); }))
    return true;
  if (budget.is_past_deadline() && !std::exchange(was_hurried_, true)) next_quick_ = first;
  return false;
}

bool Lessons::learn_quickly(Scope scope, Budget& budget) {
  if (learn_stated(budget)) return true;
  if (budget.is_past_deadline()) return false;
  const std::optional<ClaimId> found =
      unused_discovery_ ? std::exchange(unused_discovery_, std::nullopt) : discover_solution(scope, budget);
  if (found) latest_ = found;
  return found.has_value();
}

bool Lessons::learn_partial_claims(Budget& budget) {
  bool has_news = false;
  while (next_partial_ < engines_.declared_claims()) {
    const ClaimId claim = next_partial_++;
    if (use_of(claim) != Use::Partial || !prove_quickly(claim, budget)) continue;
    latest_ = claim;
    has_news = true;
  }
  return has_news;
}

bool Lessons::learn_at_length(Budget& budget) {
  return prove_next_solution(next_long_, [&](ClaimId claim) { return scheduler_.establish_fully(claim, budget); });
}

std::optional<ClaimId> Lessons::unproved_solution(ClaimId first) const {
  for (ClaimId claim = first; claim < engines_.declared_claims(); ++claim) {
    if (use_of(claim) == Use::Solution && !is_among(claim, learnt_)) return claim;
  }
  return std::nullopt;
}

}  // namespace gameproof::checker
