// Solutions of games: those that claims state, and those that discovery finds.
#pragma once

#include <map>
#include <optional>
#include <utility>
#include <vector>

#include "checker/engines.hpp"
#include "checker/results.hpp"

namespace gameproof::checker {

/// A claim of the shape `win(variables) iff formula`, `lose(variables) iff formula` or `grundy(variables) == formula`.
struct StatedSolution {
  const Expr* query = nullptr;
  ExprPtr formula;
};
std::optional<StatedSolution> stated_solution(const Claim& claim);

/// Answers from proved claims alone: the automata of solved games, and the formulas of stated solutions.
class FactOracle : public Oracle {
 public:
  FactOracle(Engines& engines, Budget& budget);

  std::optional<Integer> value(GameId game, ValueKind kind, const Values& position) override;

 private:
  /// The value that some fact gives to this kind of query.
  std::optional<Integer> look_up(Op op, GameId game, const Values& position);

  Engines& engines_;
  Budget& budget_;
  std::vector<std::pair<const Claim*, StatedSolution>> solutions_;
};

/// Runs discovery at most once for each game and kind of value, unless more work is offered after a failure.
class Discoveries {
 public:
  /// Adds each solution that it proves to `proved`.
  Discoveries(Engines& engines, std::vector<CheckedClaim>& proved) : engines_(engines), proved_(proved) {}

  /// The claim that this call proved, if any. It is among the facts from now on.
  std::optional<ClaimId> solve(GameId game, ValueKind kind, Work work, Budget& budget);

 private:
  Engines& engines_;
  std::map<std::pair<GameId, ValueKind>, Work> offered_;  // unlimited_work once solved.
  std::vector<CheckedClaim>& proved_;
};

}  // namespace gameproof::checker
