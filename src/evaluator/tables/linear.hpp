// Linear terms over numbered slots, with sizes held low enough that no value at a point of a table overflows.
#pragma once

#include <cstddef>
#include <cstdint>
#include <exception>
#include <vector>

namespace gameproof::evaluator::tables {

/// The rules have a shape that no fast path covers. It never leaves this folder.
class Unfit : public std::exception {};

inline void require(bool fits) {
  if (!fits) throw Unfit();
}

using Point = std::vector<std::int64_t>;

/// No slot of a Point may exceed this in absolute value.
inline constexpr std::int64_t greatest_value = std::int64_t{1} << 38;

/// The arithmetic throws Unfit where a factor or the constant grows too large.
struct Linear {
  std::vector<std::int64_t> factors;  // The last is never 0.
  std::int64_t constant = 0;

  static Linear number(std::int64_t value);
  static Linear slot(std::size_t slot);

  std::int64_t factor(std::size_t slot) const { return slot < factors.size() ? factors[slot] : 0; }
  bool is_constant() const { return factors.empty(); }
  bool never_falls() const;
  /// Requires a value for each slot with a factor.
  std::int64_t at(const Point& point) const {
    std::int64_t sum = constant;
    for (std::size_t i = 0; i < factors.size(); ++i) sum += factors[i] * point[i];
    return sum;
  }

  friend bool operator==(const Linear&, const Linear&) = default;
};

Linear operator+(Linear a, const Linear& b);
Linear operator+(Linear a, std::int64_t b);
Linear operator-(const Linear& a, const Linear& b);
Linear operator*(Linear a, std::int64_t b);
/// Slot i becomes values[i].
Linear substitute(const Linear& term, const std::vector<Linear>& values);

/// These require divisor > 0.
template <typename Signed>
Signed round_down(Signed dividend, Signed divisor) {
  return dividend / divisor - (dividend % divisor < 0 ? 1 : 0);
}
template <typename Signed>
Signed round_up(Signed dividend, Signed divisor) {
  return -round_down<Signed>(-dividend, divisor);
}
inline std::int64_t residue(std::int64_t dividend, std::int64_t divisor) {
  return dividend - round_down(dividend, divisor) * divisor;
}

}  // namespace gameproof::evaluator::tables
