// An oracle that also knows quantifiers whose ranges are too wide to walk through.
#pragma once

#include <optional>

#include "core/finding.hpp"

namespace gameproof::evaluator {

struct Quantified {
  std::optional<Integer> value;  // Empty if the quantifier is undefined,
  Values undefined_at;           // as its `where` or its body is at these values of its own variables.
};

class QuantifierOracle : public Oracle {
 public:
  /// `outer` holds the slots before the quantifier's own. Empty leaves it to the evaluator.
  virtual std::optional<Quantified> quantify(const ExprPtr& quantifier, const Values& outer) = 0;
};

}  // namespace gameproof::evaluator
