// Sequences of values that repeat from some heap on.
#pragma once

#include <cstdint>
#include <limits>
#include <vector>

#include "core/budget.hpp"
#include "core/integer.hpp"

namespace gameproof::periods {

/// A Grundy value, the value_of() an outcome, or the value of a term.
using Value = std::int32_t;
/// Stands where a number is no position, so that the positions repeat with their values.
inline constexpr Value no_value = std::numeric_limits<Value>::min();

/// For each n >= start, n + length has the value of n.
struct Period {
  std::uint64_t start = 0;
  std::uint64_t length = 1;

  std::uint64_t end() const { return start + length; }
};

class Sequence {
 public:
  /// `values` are those of 0, 1, 2, ..., at least as far as the period's end.
  Sequence(std::vector<Value> values, Period period);

  /// Both its length and its start are the least there are.
  Period period() const { return period_; }
  /// As far as the period's end.
  const std::vector<Value>& values() const { return values_; }
  /// Requires n >= 0.
  Value at(const Integer& n) const;
  /// Whether there are values beyond every bound.
  bool is_infinite() const;

 private:
  std::vector<Value> values_;
  Period period_;
};

/// The period with the earliest end that the last `least_matches` or more of these values obey. Without one, its end is
/// their number.
Period likely_period(const std::vector<Value>& values, std::uint64_t least_matches, Budget& budget);

}  // namespace gameproof::periods
