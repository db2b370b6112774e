// What claims say about games, and the values of positions that follow from proved ones.
#pragma once

#include <bitset>
#include <map>
#include <optional>
#include <utility>
#include <vector>

#include "checker/engines.hpp"

namespace gameproof::checker {

/// A part of a claim that has the shape `lose(p) iff formula`, `score(p) == formula` or just `win(p)`, with any query.
/// `p` is made of all the claim's variables, and perhaps constants such as a player. They may be the coordinates, heaps
/// side by side, the members of a list, or a list of heaps.
struct StatedSolution {
  const Expr* query = nullptr;
  ExprPtr formula;
  Exprs guards;             // It is stated only where these hold, besides the claim's `where`.
  bool is_partial = false;  // The formula is just `true` or `false`, or `p` has a constant.

  /// Whether it tells anything about values of this kind.
  bool speaks_of(GameId game, ValueKind kind) const;
};
/// Those that `and` joins, or that follow an `implies`.
std::vector<StatedSolution> stated_solutions(const Claim& claim);

/// The games whose values the claim asks for, itself or through defs, with each kind of value that must be solved for
/// that. A game's outcomes come before its remoteness, which rests on them.
std::vector<std::pair<GameId, ValueKind>> games_asked_about(const Module& module, const Claim& claim);

/// Answers from proved claims alone: the automata of solved games, and the formulas of stated solutions.
/// With draws, one formula only rules outcomes in or out. What all of them leave open, those of the options may settle.
class FactOracle : public Oracle {
 public:
  FactOracle(Engines& engines, Budget& budget);

  /// `position` may also be the coordinates of any number of heaps in a row.
  std::optional<Integer> value(GameId game, ValueKind kind, const Values& position) override;
  /// The same without the automata or a look at the options, which are slower for each of many heaps.
  std::optional<Integer> value_by_formula(GameId game, ValueKind kind, const Values& position);
  bool has_formula(GameId game, ValueKind kind) const;

  /// A solution's formula, and the values of its variables at some position.
  struct Instance {
    ClaimId claim;
    Op query;
    ExprPtr formula;
    Values values;
  };
  /// Of the first stated solution that covers the position.
  std::optional<Instance> instance(GameId game, ValueKind kind, const Values& position);

 private:
  using Solution = std::pair<ClaimId, StatedSolution>;
  using Outcomes = std::bitset<3>;  // Those that are still possible, by value_of().

  evaluator::Evaluator& evaluator();
  Outcomes stated_outcomes(GameId game, const Values& position);
  Outcomes outcomes_by_options(GameId game, const Values& position);
  std::optional<Instance> instance_of(const Solution& solution, GameId game, ValueKind kind, const Values& position);
  std::optional<Integer> evaluate(const ExprPtr& expr, const Values& values);
  std::optional<Integer> value_of_sum(GameId game, ValueKind kind, const Values& heaps);

  Engines& engines_;
  Budget& budget_;
  std::vector<Solution> solutions_;
  std::optional<evaluator::Evaluator> evaluator_;  // The engines' own is in the middle of the call that asks.
};

}  // namespace gameproof::checker
