// Finds a place where a term is one of two others.
#pragma once

#include <optional>

#include "core/expr.hpp"

namespace gameproof::evaluator {

struct Choice {
  ExprPtr test;
  ExprPtr then;
  ExprPtr otherwise;
};

/// The outermost `if` or `or`, or with `opens_extremes` also `min`, `max` or `abs`; the sides have the rest of the
/// expression around them. Nothing guards it, so its test is always reached.
std::optional<Choice> outermost_choice(const ExprPtr& expr, bool opens_extremes);

}  // namespace gameproof::evaluator
