// A set as a union of clauses, each a conjunction of linear conditions, and the step from there to a short formula.
#pragma once

#include <cstdint>
#include <limits>
#include <vector>

#include "discovery/syntax.hpp"

namespace gameproof::discovery {

/// A linear term, or its remainder, is one of `values`; or, if there are none, lies between `low` and `high`.
struct Condition {
  static constexpr std::int64_t no_low = std::numeric_limits<std::int64_t>::min();
  static constexpr std::int64_t no_high = std::numeric_limits<std::int64_t>::max();

  LinearForm form;
  std::int64_t modulus = 0;          // 0 for the term itself.
  std::vector<std::int64_t> values;  // Sorted.
  std::int64_t low = no_low;
  std::int64_t high = no_high;

  bool holds(Point point) const;
  friend auto operator<=>(const Condition&, const Condition&) = default;
};

using Clause = std::vector<Condition>;

/// A formula for the points labelled 1. The clauses may be wrong about inner points, which become listed exceptions.
/// Null if there would be too many of those.
ExprPtr formula_of(std::vector<Clause> clauses, const Dataset& data, Budget& budget);

}  // namespace gameproof::discovery
