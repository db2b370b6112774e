// The rules of a game that splits heaps, as linear terms and conditions.
#pragma once

#include <vector>

#include "evaluator/tables/shape.hpp"

namespace gameproof::evaluator::tables {

/// From n to the two heaps i and n - removed - i, for i up to half of their sum.
struct Split {
  Condition guard;   // On n.
  Condition allows;  // On (n, i). With the guard, it implies that both heaps are positions.
  std::int64_t removed = 0;
};

/// From n to any number of heaps, with at most one parameter k.
struct LinearMove {
  Condition allows;  // On n, or on (n, k). It implies that the heaps are positions.
  std::vector<WordLinear> heaps;
  bool has_parameter = false;
};

/// From n to the one heap n - amount, and from there any number of periods further, unless the period is 0.
struct Subtraction {
  Condition guard;
  std::vector<std::uint32_t> amounts;  // Ascending.
  std::uint64_t period = 0;
};

struct SplitRules {
  Condition position;  // False wherever n is negative.
  Condition goes_on;   // No ending holds.
  WordRange heaps;     // No position lies outside.
  std::vector<Split> splits;
  std::vector<LinearMove> moves;
  std::vector<Subtraction> subtractions;  // Only if all of `heaps` are positions.
  std::vector<std::size_t> other_routes;  // Those of Rules::routes that are not linear.
};

/// Requires a game without open givens. Throws Unfit unless each move that splits a heap by a parameter is linear, and
/// defined wherever it is tried. Subtractions hold for heaps up to `last`, and all else for any.
SplitRules read_split_rules(Interpreter& interpreter, GameId game, Word last);

}  // namespace gameproof::evaluator::tables
