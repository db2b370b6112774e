// What claims say about games, and the values of positions that follow from proved ones.
#pragma once

#include <map>
#include <optional>
#include <utility>
#include <vector>

#include "checker/engines.hpp"

namespace gameproof::checker {

/// A claim of the shape `win(variables) iff formula`, `lose(variables) iff formula` or `grundy(variables) == formula`.
struct StatedSolution {
  const Expr* query = nullptr;
  ExprPtr formula;
};
std::optional<StatedSolution> stated_solution(const Claim& claim);

/// The games whose values the claim asks for, itself or through defs, and which kind of value.
std::map<GameId, ValueKind> games_asked_about(const Module& module, const Claim& claim);

/// Answers from proved claims alone: the automata of solved games, and the formulas of stated solutions.
class FactOracle : public Oracle {
 public:
  FactOracle(Engines& engines, Budget& budget);

  std::optional<Integer> value(GameId game, ValueKind kind, const Values& position) override;

 private:
  /// What the formula gives at this position, if the claim covers it.
  std::optional<Integer> look_up(const Claim& claim, const StatedSolution& solution, const Values& position);

  Engines& engines_;
  Budget& budget_;
  std::vector<std::pair<const Claim*, StatedSolution>> solutions_;
};

}  // namespace gameproof::checker
