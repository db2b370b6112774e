// Sums in which a term stands under a root and, with the other sign, beside it: floor(sqrt(5) * k) - k, which is how
// floor(k / phi) is lowered. Part by part, intervals cannot see that such a sum rises.
#pragma once

#include <optional>
#include <vector>

#include "evaluator/ranges/analysis.hpp"

namespace gameproof::evaluator {

/// A linear form whose factors are real numbers. Each is held as an interval around a large multiple of it.
class RealSum {
 public:
  /// Empty unless `expr` is such a sum.
  static std::optional<RealSum> of(const Expr& expr);

  /// As Analysis::estimate() and Analysis::confine().
  Interval range(const Box& box, Analysis& analysis) const;
  bool confine(const Interval& wanted, Box& box, Analysis& analysis) const;

 private:
  struct Term {
    Interval factor;
    ExprPtr atom;
  };

  void add(const ExprPtr& atom, const Interval& factor);
  Box scaled_terms(const Box& box, Analysis& analysis) const;

  std::vector<Term> terms_;
  Interval rest_;  // The constant, and what rounding takes away.
  bool has_opposite_terms_ = false;
};

}  // namespace gameproof::evaluator
