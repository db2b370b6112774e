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

/// The position that some integers stand for, or several heaps side by side. Each has the game's givens first.
using Placement = std::function<std::vector<Values>(const Values& integers)>;

/// Each result is empty if it takes too much work, meets a fault in the rules, or holds no position.
class Sampler {
 public:
  Sampler(const Module& module, GameId game, const Run* run) : module_(module), game_(game), run_(run) {}

  /// For a game of integer coordinates without givens. Coordinate i runs below sides[i].
  std::optional<evaluator::Table> table(ValueKind kind, const std::vector<int>& sides) const;
  /// The outcomes at the points below `sides`.
  std::optional<evaluator::Table> outcomes(const std::vector<int>& sides, const Placement& place) const;
  /// Whether the mover loses, for each list up to this size that stands for a position. No member is negative.
  std::map<Values, bool> losing_lists(int size, const Placement& place) const;
  /// The smallest values of the game's givens that meet their conditions.
  std::vector<Values> settings(std::size_t most) const;

 private:
  /// False if `work` could not be finished, or says that it found nothing.
  bool attempt(std::string_view subject, const std::function<bool(Budget&)>& work) const;
  std::optional<bool> loses(evaluator::Evaluator& evaluator, const std::vector<Values>& heaps, Budget& budget) const;

  const Module& module_;
  GameId game_;
  const Run* run_;
};

}  // namespace gameproof::report
