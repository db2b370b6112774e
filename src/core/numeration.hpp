// Numerations whose places 1, p + 1, ... obey u(n) = p * u(n - 1) + q * u(n - 2). A number is written greedily: each
// place, from the greatest, takes as much as it can. Shorter words are then smaller, and the first difference decides
// between equally long ones.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>

#include "core/digit_automaton.hpp"
#include "core/integer.hpp"

namespace gameproof {

inline constexpr std::int32_t greatest_recurrence_p = 100;

/// For these, one root of x ^ 2 = p * x + q is above 1 and the other lies between -1 and 1, so automata can add.
constexpr bool is_admissible_recurrence(std::int64_t p, std::int64_t q) {
  return p <= greatest_recurrence_p && (q == -1 ? p >= 3 : 1 <= q && q <= p);
}

/// Its digits are 0..p. Requires an admissible pair.
constexpr Numeration recurrence(std::int32_t p, std::int32_t q) {
  return {.base = static_cast<std::uint32_t>(p + 1), .p = p, .q = q};
}

/// The first `count` places, from 1. This and all below serve base k too.
Values place_values(Numeration numeration, std::size_t count);
/// What the ratio of neighbouring places tends to.
double growth_rate(Numeration numeration);

/// What the digits so far, from the left, allow next. Leading zeros leave it Free.
enum class DigitContext : std::uint8_t {
  Free,
  Tight,    // The last digits are as great as they can be, so the next must be small.
  Ended,    // A number, but the beginning of none. Only for q = -1.
  Invalid,  // Neither a number nor the beginning of one.
};

/// No end of a word may exceed the greatest number of its length. For q >= 1 that is p, q - 1, p, q - 1, ..., so a
/// digit p is followed by one below q. For q = -1 it is p - 1, p - 2, p - 2, ..., with 1 added to the last digit.
constexpr DigitContext after_digit(Numeration numeration, DigitContext context, std::uint32_t digit) {
  if (context == DigitContext::Ended || context == DigitContext::Invalid) return DigitContext::Invalid;
  if (!numeration.is_recurrence()) return DigitContext::Free;
  const bool is_tight = context == DigitContext::Tight;
  const std::int64_t read = digit;
  if (numeration.q > 0) {
    if (is_tight) return read < numeration.q ? DigitContext::Free : DigitContext::Invalid;
    return read < numeration.p ? DigitContext::Free : DigitContext::Tight;
  }
  const std::int32_t greatest = numeration.p - (is_tight ? 2 : 1);
  if (read <= greatest) return read < greatest ? DigitContext::Free : DigitContext::Tight;
  return read == greatest + 1 ? DigitContext::Ended : DigitContext::Invalid;
}

/// "base 3", "Fibonacci numeration" or "numeration recurrence(2, 1)".
std::string describe(Numeration numeration);
/// What follows `base` in an `automaton`: "3", "fibonacci" or "recurrence(2, 1)".
std::string base_text(Numeration numeration);

}  // namespace gameproof
