// What is known about some integers: a box, and linear inequalities. It shows further inequalities at a glance.
#pragma once

#include "evaluator/ranges/analysis.hpp"
#include "evaluator/ranges/linear.hpp"

namespace gameproof::evaluator {

/// Each answer of false shows nothing.
struct Facts {
  Interval range(const ExprPtr& term) const;
  /// Whether the box shows the goal to be at least 0, with the help of one form, or of two if `combines_pairs`.
  bool is_natural(const Linear& goal) const;
  bool at_most(const ExprPtr& term, const Linear& limit) const;

  Analysis* analysis;
  Box box;
  std::vector<Linear> forms;  // Each is at least 0.
  bool combines_pairs = false;
};

}  // namespace gameproof::evaluator
