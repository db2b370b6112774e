// The state of an automaton for a linear constraint: the sum of the digits read so far, taken as whole numbers.
//
// In base k, a column whose digits add up to s takes the sum x to k * x + s. For a recurrence the state is a pair,
// which goes from (x, y) to (p * x + q * y + s, x), and the sum is x + y: a digit 1 and then zeros give 1, p + 1, ...
#pragma once

#include <array>
#include <vector>

#include "automata/machine/explore.hpp"

namespace gameproof::automata {

/// A linear form in x, y and the pull, which is the most that a column of ones can take away from the sum.
using PairForm = std::array<std::int64_t, 3>;
/// Where none of these forms is negative, no digits can lower the sum again. The first is the pull itself.
using Escape = std::array<PairForm, 3>;
/// Requires a recurrence.
Escape escape_of(Numeration numeration);

class RunningSum {
 public:
  /// Sinks for sums that have left the range of interest for good.
  static constexpr Key above = Key{1} << 61;
  static constexpr Key below = -above;
  static constexpr bool is_sink(Key key) { return key == above || key == below; }

  /// Throws Unsupported if the coefficients exceed greatest_carry().
  RunningSum(const Values& coefficients, Numeration numeration);

  std::size_t tracks() const { return coefficients_.size(); }
  /// Requires that `key` is no sink.
  Key read(Key key, std::size_t track, std::uint32_t digit) const;
  /// A sink is its own value.
  Key value(Key key) const;
  /// A sink, if no further digits can bring the sum back into first..last.
  Key settle(Key key, Key first, Key last) const;
  /// The least key whose sums will all leave the same remainders.
  Key reduced(Key key, Key modulus) const;

 private:
  bool stays_above(Key key, Key bound, Key pull) const;

  Numeration numeration_;
  Escape escape_{};
  std::vector<Key> coefficients_;
  Key positive_ = 0;
  Key negative_ = 0;
};

}  // namespace gameproof::automata
