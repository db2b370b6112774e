// The rules of a game that splits heaps, as linear terms and conditions. They hold for heaps of any size.
#pragma once

#include <vector>

#include "evaluator/plain/interpreter.hpp"
#include "evaluator/tables/condition.hpp"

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

struct SplitRules {
  Condition position;  // False wherever n is negative.
  Condition goes_on;   // No ending holds.
  std::vector<Split> splits;
  std::vector<LinearMove> moves;
  std::vector<std::size_t> other_routes;  // Those of Rules::routes that are not linear.
};

/// Requires a game without open givens. Throws Unfit unless each move that splits a heap by a parameter is linear, and
/// defined wherever it is tried.
SplitRules read_split_rules(Interpreter& interpreter, GameId game);

}  // namespace gameproof::evaluator::tables
