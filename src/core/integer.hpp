// Exact integers: a machine word that moves into a shared, immutable Boost number when it overflows.
//
// Slots, positions and counterexamples are rows of these, whatever their variables' types: a truth value is 0 or 1,
// and a list is boxed (core/list.hpp). A boxed list can be copied, hashed, printed, and compared with another list.
// Arithmetic on it throws InternalFault, and so does a comparison with a number.
#pragma once

#include <compare>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "core/errors.hpp"

namespace gameproof {

/// A value that fits int64_t is always held as one. Results beyond limits::integer_bits throw LimitReached.
/// A broken precondition throws InternalFault: callers decide first whether a term is defined.
class Integer {
 public:
  Integer() = default;
  template <std::signed_integral Word>
  Integer(Word value) : word_(value) {}
  template <std::unsigned_integral Word>
  Integer(Word value) : word_(static_cast<std::int64_t>(value)) {
    if (word_ < 0) *this = from_unsigned(value);
  }
  Integer(bool) = delete;

  Integer(const Integer& other) : word_(other.word_), big_(other.big_) {
    if (big_ != nullptr) retain();
  }
  Integer(Integer&& other) noexcept : word_(other.word_), big_(std::exchange(other.big_, nullptr)) {}
  Integer& operator=(Integer other) noexcept {
    word_ = other.word_;
    std::swap(big_, other.big_);
    return *this;
  }
  ~Integer() {
    if (big_ != nullptr) release();
  }

  /// Decimal digits after an optional '-'. Leading zeros change nothing.
  static std::optional<Integer> parse(std::string_view text);
  std::string to_string() const;

  bool is_small() const { return big_ == nullptr; }
  std::int64_t small() const {
    GAMEPROOF_REQUIRE(is_small());
    return word_;
  }
  bool is_list() const { return big_ != nullptr && holds_list(); }
  /// Of a list: -1 if a member is negative, and otherwise 0.
  int sign() const { return static_cast<int>(word_ > 0) - static_cast<int>(word_ < 0); }
  /// Of the absolute value; 0 has none.
  std::size_t bit_length() const;
  /// Of the absolute value.
  bool bit(std::size_t place) const;
  std::size_t hash() const { return is_small() ? static_cast<std::size_t>(word_) * 0x9E3779B97F4A7C15U : big_hash(); }

  friend Integer operator+(const Integer& a, const Integer& b) {
    std::int64_t sum = 0;
    if (a.is_small() && b.is_small() && !__builtin_add_overflow(a.word_, b.word_, &sum)) return sum;
    return big_add(a, b);
  }
  friend Integer operator-(const Integer& a, const Integer& b) {
    std::int64_t difference = 0;
    if (a.is_small() && b.is_small() && !__builtin_sub_overflow(a.word_, b.word_, &difference)) return difference;
    return big_subtract(a, b);
  }
  friend Integer operator*(const Integer& a, const Integer& b) {
    std::int64_t product = 0;
    if (a.is_small() && b.is_small() && !__builtin_mul_overflow(a.word_, b.word_, &product)) return product;
    return big_multiply(a, b);
  }
  Integer operator-() const { return Integer() - *this; }
  Integer& operator+=(const Integer& other) { return *this = *this + other; }
  Integer& operator-=(const Integer& other) { return *this = *this - other; }
  Integer& operator*=(const Integer& other) { return *this = *this * other; }

  friend bool operator==(const Integer& a, const Integer& b) {
    return a.is_small() && b.is_small() ? a.word_ == b.word_ : big_compare(a, b) == 0;
  }
  friend std::strong_ordering operator<=>(const Integer& a, const Integer& b) {
    return a.is_small() && b.is_small() ? a.word_ <=> b.word_ : big_compare(a, b) <=> 0;
  }

  struct Box;
  struct Big;

 private:
  friend class List;

  bool holds_list() const;
  static Integer from_unsigned(std::uint64_t value);
  static Integer big_add(const Integer& a, const Integer& b);
  static Integer big_subtract(const Integer& a, const Integer& b);
  static Integer big_multiply(const Integer& a, const Integer& b);
  static int big_compare(const Integer& a, const Integer& b);
  std::size_t big_hash() const;
  void retain() const;
  void release() const;

  std::int64_t word_ = 0;  // The sign alone, when big_ is set.
  const Box* big_ = nullptr;
};

/// These three require divisor > 0. The remainder lies in 0 .. divisor - 1.
Integer floor_divide(const Integer& dividend, const Integer& divisor);
Integer ceil_divide(const Integer& dividend, const Integer& divisor);
Integer floor_remainder(const Integer& dividend, const Integer& divisor);

Integer abs(const Integer& n);
/// Never negative; gcd(0, 0) is 0.
Integer gcd(const Integer& a, const Integer& b);
/// Requires exponent >= 0; 0 ^ 0 is 1.
Integer power(const Integer& base, const Integer& exponent);
/// Requires a > 0, exponent >= 0 and modulus > 0.
Integer power_remainder(const Integer& a, const Integer& exponent, const Integer& modulus);

/// These require arguments that are not negative.
Integer isqrt(const Integer& n);
Integer bit_and(const Integer& a, const Integer& b);
Integer bit_or(const Integer& a, const Integer& b);
Integer bit_xor(const Integer& a, const Integer& b);
std::size_t popcount(const Integer& n);
/// How often `factor` >= 2 divides n >= 1.
std::size_t multiplicity(const Integer& n, const Integer& factor);

/// The values of some variables, or the coordinates of a position.
using Values = std::vector<Integer>;

/// "5", or "(3, 5)" for several.
std::string to_string(const Values& values);
/// The order of counterexamples: least magnitude, then lexicographic. Of two lists, the shorter comes first.
bool comes_before(const Values& a, const Values& b);
/// The greatest of the absolute values and of the lists' sizes; 0 for none.
Integer magnitude(const Values& values);

}  // namespace gameproof
