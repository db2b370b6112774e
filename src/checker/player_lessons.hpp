// What a player learns about its game when search falls short: the file's solutions, and discovered ones.
#pragma once

#include <optional>
#include <vector>

#include "checker/scheduler.hpp"

namespace gameproof::checker {

/// Each `learn` goes on from where it stopped, and is true once it has added to the engines' facts.
class Lessons {
 public:
  Lessons(Engines& engines, GameId game) : engines_(engines), game_(game) {}

  /// A stated solution that a brief attempt proves, or else a discovered one.
  bool learn_quickly(Scope scope, Budget& budget);
  /// All claims that give only some winners or losers, as `win(n)` under a `where` does.
  bool learn_one_sided_claims(Budget& budget);
  bool learn_at_length(Budget& budget);

  /// Whether learn_at_length() has anything left to try.
  bool has_unproved_solution() const;
  /// The solution that was learnt last.
  std::optional<ClaimId> latest() const { return latest_; }

 private:
  /// Empty unless the claim is a solution of this sort.
  std::optional<GameId> game_solved_by(ClaimId claim, bool is_one_sided = false) const;
  bool prove_quickly(ClaimId claim, Budget& budget);
  bool prove_with_other_games(ClaimId claim, Budget& budget);
  std::optional<ClaimId> discover_solution(Scope scope, Budget& budget);
  template <typename Prove>
  bool prove_next_solution(ClaimId& next, const Prove& prove);

  Engines& engines_;
  GameId game_;
  std::vector<CheckedClaim> supporting_;
  Scheduler scheduler_{engines_, supporting_};
  ClaimId next_quick_ = 0;
  ClaimId next_one_sided_ = 0;
  ClaimId next_long_ = 0;
  ClaimId next_other_game_ = 0;
  std::optional<ClaimId> latest_;
  std::optional<ClaimId> unused_discovery_;  // Found for the sake of a stated solution.
};

}  // namespace gameproof::checker
