// Recognises a measured slope as a quadratic irrational, and names the numerations in which automata can follow it.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "core/budget.hpp"
#include "core/digit_automaton.hpp"

namespace gameproof::discovery {

/// (whole + roots * sqrt(radicand)) / divisor. The divisor is positive, and the radicand has no square factor.
struct Quadratic {
  std::int64_t whole = 0;
  std::int64_t roots = 0;
  std::int64_t divisor = 1;
  std::int64_t radicand = 2;

  double value() const;
  friend bool operator==(const Quadratic&, const Quadratic&) = default;
};

/// One that is far nearer to `slope` than a number so simple would be by chance. Empty if the best such is rational.
std::optional<Quadratic> recognise_slope(double slope, Budget& budget);

/// Those whose places grow by a factor with this root in it, the fewest digits first.
std::vector<Numeration> numerations_with_root(std::int64_t radicand);

}  // namespace gameproof::discovery
