// An `automaton` declaration: a deterministic automaton written out state by state.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

namespace gameproof {

/// Base k, or greedy sums of the place values 1, p + 1, ... with u(n) = p * u(n - 1) + q * u(n - 2).
/// Zeckendorf's sums of 1, 2, 3, 5, ... have p = q = 1.
struct Numeration {
  std::uint32_t base = 2;  // The number of digits: p + 1 for a recurrence.
  std::int32_t p = 0;      // Both are 0 for base k.
  std::int32_t q = 0;

  constexpr bool is_recurrence() const { return q != 0; }

  friend bool operator==(const Numeration&, const Numeration&) = default;
};

/// Reads its arguments, which are not negative, side by side and most significant digit first, from state 0.
/// The result is the last state's output, and 0 once an edge is missing. As a truth value, 0 is false.
/// State 0 goes to itself on a column of zeros, so leading zeros change nothing.
struct DigitAutomaton {
  struct Edge {
    std::vector<std::uint32_t> digits;  // One for each argument; no two edges of a state have the same.
    std::size_t target = 0;
  };
  struct State {
    std::int64_t output = 0;
    std::vector<Edge> edges;
  };

  Numeration numeration;
  std::vector<State> states;
};

}  // namespace gameproof
