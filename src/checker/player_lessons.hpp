// What a player learns about its game when search falls short: the file's solutions, and discovered ones.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "checker/scheduler.hpp"

namespace gameproof::checker {

/// Each `learn` goes on from where it stopped, and is true once it has added to the engines' facts.
class Lessons {
 public:
  Lessons(Engines& engines, Scheduler& scheduler, GameId game, ValueKind kind)
      : engines_(engines), scheduler_(scheduler), game_(game), kind_(kind) {}

  /// A stated solution that a brief attempt proves.
  bool learn_stated(Budget& budget);
  /// The same, or else a discovered one.
  bool learn_quickly(Scope scope, Budget& budget);
  /// All claims that give only some winners or losers, as `win(n)` under a `where` does. With players or draws a
  /// solution is often stated in such parts, so there they count as solutions, and none is left for this.
  bool learn_partial_claims(Budget& budget);
  bool learn_at_length(Budget& budget);

  /// Whether learn_at_length() has anything left to try.
  bool has_unproved_solution() const { return unproved_solution(next_long_).has_value(); }
  /// The first stated solution, from this claim on, that has not been learnt.
  std::optional<ClaimId> unproved_solution(ClaimId first) const;
  /// Whether a deadline has cut learn_quickly() short. What it was at then gets one more turn.
  bool was_hurried() const { return was_hurried_; }
  /// The solution that was learnt last.
  std::optional<ClaimId> latest() const { return latest_; }

 private:
  enum class Use : std::uint8_t { None, OtherGame, Partial, Solution };

  Use use_of(ClaimId claim) const;
  bool prove_quickly(ClaimId claim, Budget& budget);
  bool prove_with_other_games(ClaimId claim, Budget& budget);
  std::optional<ClaimId> discover_solution(Scope scope, Budget& budget);
  template <typename Prove>
  bool prove_next_solution(ClaimId& next, const Prove& prove);

  Engines& engines_;
  Scheduler& scheduler_;
  GameId game_;
  ValueKind kind_;
  ClaimId next_quick_ = 0;
  ClaimId next_partial_ = 0;
  ClaimId next_long_ = 0;
  ClaimId next_other_game_ = 0;
  std::vector<ClaimId> learnt_;  // Others may be facts too, as lemmas or for values of another kind.
  std::optional<ClaimId> latest_;
  std::optional<ClaimId> unused_discovery_;  // Found for the sake of a stated solution.
  bool was_hurried_ = false;
};

}  // namespace gameproof::checker
