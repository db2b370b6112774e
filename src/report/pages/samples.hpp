// The small parts of a game that its pictures show, worked out by the evaluator with a fixed amount of work each.
#pragma once

#include <functional>
#include <map>
#include <optional>
#include <vector>

#include "core/budget.hpp"
#include "core/module.hpp"
#include "evaluator/evaluator.hpp"

namespace gameproof::report {

/// The position that some integers stand for, or several heaps side by side. Each has the game's givens first,
/// and then the player to move, if there are two.
using Placement = std::function<std::vector<Values>(const Values& integers)>;

/// Each result is empty if it takes too much work, meets a fault in the rules, or holds no position.
class Sampler {
 public:
  Sampler(const Module& module, GameId game, const Run* run) : module_(module), game_(game), run_(run) {}

  /// For a game of integer coordinates without givens. Coordinate i of those that the user wrote runs below sides[i].
  /// `start` holds the player to move, or nothing in a game without players.
  std::optional<evaluator::Table> table(ValueKind kind, const Values& start, const std::vector<int>& sides) const;
  /// The values at the points below `sides`, one by one.
  std::optional<evaluator::Table> search(ValueKind kind, const std::vector<int>& sides, const Placement& place) const;
  /// For each list up to this size that stands for a position. No member is negative.
  std::map<Values, Outcome> outcomes_of_lists(int size, const Placement& place) const;
  /// The smallest values of the game's givens that meet their conditions.
  std::vector<Values> settings(std::size_t most) const;

 private:
  /// False if `work` could not be finished, or says that it found nothing.
  bool attempt(std::string_view subject, const std::function<bool(Budget&)>& work) const;
  /// Empty unless all the heaps are positions.
  std::optional<Integer> value(evaluator::Evaluator& evaluator, ValueKind kind, const std::vector<Values>& heaps,
                               Budget& budget) const;

  const Module& module_;
  GameId game_;
  const Run* run_;
};

}  // namespace gameproof::report
