// Numbers as digits, and the refusal of what automata cannot express.
#pragma once

#include <cstdint>
#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

#include "core/budget.hpp"
#include "core/integer.hpp"
#include "core/numeration.hpp"

namespace gameproof::automata {

inline constexpr Numeration binary = {.base = 2};
inline constexpr Numeration fibonacci = recurrence(1, 1);

inline constexpr int greatest_base = 1024;

/// Something lies outside the logic. what() is a clause for a report.
struct Unsupported : std::runtime_error {
  explicit Unsupported(const std::string& reason, std::optional<Numeration> other = {}, std::optional<Limit> met = {})
      : std::runtime_error(reason), wanted(other), limit(met) {}

  std::optional<Numeration> wanted;  // In which it could be expressed, if there is one.
  std::optional<Limit> limit;        // Set if it is refused only because a step reached its share of this limit.
};

/// A step used up its share of the work. The reason is `what`, with the mend.
Unsupported out_of_work(const std::string& what);

/// Most significant first, with no leading zero.
using Digits = std::vector<std::uint32_t>;

/// Numbers by track, each with leading zeros up to the length of the longest.
using Words = std::vector<Digits>;
inline std::size_t length_of(const Words& words) { return words.empty() ? 0 : words[0].size(); }

/// Requires n >= 0.
Digits digits_of(const Integer& n, Numeration numeration, Budget& budget);
Integer value_of(const Digits& digits, Numeration numeration, Budget& budget);

struct FibonacciPair {
  Integer current;
  Integer next;
};
/// F(index) and F(index + 1). Requires index >= 0.
FibonacciPair fibonacci_pair(const Integer& index, Budget& budget);
/// floor(phi * n). Requires n >= 0.
inline Integer floor_phi_of(const Integer& n) { return floor_divide(n + isqrt(5 * n * n), 2); }

/// `base` as a word. Throws Unsupported if it has too many digits for an automaton.
std::uint32_t small_base(const Integer& base);
/// The least base of which this one is a power: it recognises the same sets. A recurrence is its own.
Numeration simplest(Numeration numeration);

/// The work of one sum, or one product with a word.
inline Work arithmetic_work(const Integer& n) { return n.is_small() ? 5 : 80 + n.bit_length() / 32; }

}  // namespace gameproof::automata
