#include "automata/machine/numeration.hpp"

#include <algorithm>
#include <utility>

namespace gameproof::automata {
namespace {

/// Greedily, from the greatest Fibonacci number that fits.
Digits zeckendorf_digits(Integer n, Budget& budget) {
  Integer weight = 1;
  Integer lower = 1;
  std::size_t length = 0;
  for (; weight <= n; ++length) {
    budget.spend(arithmetic_work(weight));
    lower = std::exchange(weight, weight + lower);
  }
  Digits digits;
  while (digits.size() < length) {
    budget.spend(2 * arithmetic_work(weight));
    weight = std::exchange(lower, weight - lower);
    digits.push_back(weight <= n ? 1 : 0);
    if (digits.back() == 1) n -= weight;
  }
  return digits;
}

}  // namespace

Digits digits_of(const Integer& n, Numeration numeration, Budget& budget) {
  GAMEPROOF_REQUIRE(n >= 0);
  if (numeration.is_fibonacci) return zeckendorf_digits(n, budget);
  Digits digits;
  if (numeration.base == 2) {
    budget.spend(5 * n.bit_length());
    for (std::size_t place = n.bit_length(); place-- > 0;) digits.push_back(n.bit(place) ? 1 : 0);
    return digits;
  }
  for (Integer rest = n; rest > 0; rest = floor_divide(rest, numeration.base)) {
    budget.spend(4 * arithmetic_work(rest));
    digits.push_back(static_cast<std::uint32_t>(floor_remainder(rest, numeration.base).small()));
  }
  std::ranges::reverse(digits);
  return digits;
}

Integer value_of(const Digits& digits, Numeration numeration, Budget& budget) {
  Integer value = 0;
  Integer shifted = 0;  // The value with each digit one Fibonacci place lower.
  for (const std::uint32_t digit : digits) {
    budget.spend(3 * arithmetic_work(value));
    if (numeration.is_fibonacci) {
      shifted = std::exchange(value, value + shifted + digit) + digit;
    } else {
      value = value * numeration.base + digit;
    }
  }
  return value;
}

std::uint32_t small_base(const Integer& base) {
  if (base > greatest_base) throw Unsupported("a base above 1024 is too large for automata");
  return static_cast<std::uint32_t>(base.small());
}

Numeration simplest(Numeration numeration) {
  for (std::uint32_t root = 2; root * root <= numeration.base; ++root) {
    std::uint64_t power = root;
    while (power < numeration.base) power *= root;
    if (power == numeration.base) return {.base = root};
  }
  return numeration;
}

std::string describe(Numeration numeration) {
  return numeration.is_fibonacci ? "Fibonacci numeration" : "base " + std::to_string(numeration.base);
}

}  // namespace gameproof::automata
