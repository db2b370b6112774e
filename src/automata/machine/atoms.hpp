// The automata that all others are made from, each built directly. They read the tracks from 0.
#pragma once

#include <cstdint>
#include <map>
#include <tuple>
#include <vector>

#include "automata/machine/algebra.hpp"

namespace gameproof::automata {

/// Counts that grow with a number's length, of which an automaton can keep only a remainder or the first few values.
enum class Statistic : std::uint8_t { TrailingZeros, DigitSum, DigitCount };

struct Reduction {
  enum class Kind : std::uint8_t { Remainder, Cap };
  Kind kind = Kind::Cap;
  std::int64_t size = 1;  // The modulus, or the value from which on all are alike.

  friend auto operator<=>(const Reduction&, const Reduction&) = default;
};

inline constexpr Output outside_window = 0;
inline constexpr Output first_in_window = 1;

/// The most that the coefficients of a sum may add up to, apart from their signs.
constexpr int greatest_carry(Numeration numeration) {
  return numeration.is_recurrence() ? (1 << 10) / numeration.p : 1 << 21;
}

/// Keeps those that it has built. A numeration that does not fit, or a coefficient too large, throws Unsupported.
class Atoms {
 public:
  explicit Atoms(Algebra& algebra) : algebra_(algebra) {}

  /// In these four, the sum is that of each track times its coefficient.
  Dfa sum_equals(const Values& coefficients, const Integer& value);
  Dfa sum_at_most(const Values& coefficients, const Integer& value);
  /// Counts the sums in first..last from `first_in_window`, and gives `outside_window` for all others.
  Dfa sum_window(const Values& coefficients, std::int64_t first, std::int64_t last);
  /// Gives the remainder.
  Dfa sum_remainder(const Values& coefficients, std::int64_t modulus);

  /// These three read the tracks that they are given.
  Dfa track_equals(Track track, const Integer& value) { return algebra_.place(sum_equals({1}, value), {track}); }
  Dfa track_at_most(Track track, const Integer& bound) { return algebra_.place(sum_at_most({1}, bound), {track}); }
  Dfa is_less(Track left, Track right) { return algebra_.place(sum_at_most({1, -1}, -1), {left, right}); }

  /// Requires tuples of `tracks` values, none negative.
  Dfa finite_set(std::size_t tracks, const std::vector<Values>& tuples);
  /// No track has more than `length` digits.
  Dfa at_most_digits(std::size_t tracks, std::size_t length);

  /// In these the last track is the result.
  Dfa bit_xor(std::size_t operands);
  Dfa bitwise(const std::function<std::uint32_t(std::uint32_t, std::uint32_t)>& operation);
  /// The value of the digits with a zero after them.
  Dfa shift();
  /// floor(r * n), for the slope r of the numeration: see slope.hpp.
  Dfa floor_slope();
  Dfa floor_phi();
  /// The weight of the last digit that is not zero.
  Dfa lowest_place(Numeration numeration);
  /// Track 0's remainder by track 1, which must be a power of the base.
  Dfa last_digits(std::uint32_t base);
  /// The least power of the base that is greater.
  Dfa next_power(std::uint32_t base);

  /// Track 0 is the weight of a place.
  Dfa is_power(Numeration numeration);
  /// Gives track 0's digit in the place whose weight is track 1.
  Dfa digit_at_power(std::uint32_t base);
  /// Gives the reduced count.
  Dfa statistic(Statistic which, Numeration numeration, Reduction reduction);
  /// Gives an index into `outputs`, which it fills.
  Dfa declared(const DigitAutomaton& automaton, std::size_t arguments, Values& outputs);

 private:
  enum class Shape : std::uint8_t { Equals, AtMost, Remainder, Xor, Shift, FloorSlope };

  Dfa cached(Shape shape, const Values& coefficients, const Integer& value, const std::function<Dfa()>& build);
  Dfa compare_sum(Shape shape, const Values& coefficients, const Integer& value);

  Algebra& algebra_;
  std::map<std::tuple<Shape, Values, Integer>, Dfa> built_;
};

}  // namespace gameproof::automata
