// Finds regions whose labels depend only on the remainders of their coordinates.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "discovery/clauses.hpp"

namespace gameproof::discovery {

/// The label of each class of remainders, in lexicographic order; no_position where no point was seen.
struct Period {
  std::int64_t modulus = 1;
  std::vector<Label> labels;
};

/// The number of a point's class of remainders along `axes`.
inline std::size_t class_of(Point point, const std::vector<std::size_t>& axes, std::int64_t modulus) {
  const auto divisor = static_cast<std::uint32_t>(modulus);
  std::size_t number = 0;
  for (const std::size_t axis : axes) number = number * divisor + static_cast<std::uint32_t>(point[axis]) % divisor;
  return number;
}

/// modulus ^ axes, or some number above 2 ^ 32 if it is greater than that.
std::size_t class_count(std::int64_t modulus, std::size_t axes);

/// The least period that `points` repeat about three times or more. The coordinates on `axes` must determine a point.
std::optional<Period> find_period(const Dataset& data, const Indices& points, const std::vector<std::size_t>& axes,
                                  Budget& budget);

/// Clauses for the classes labelled 1.
std::vector<Clause> clauses_of(const Period& period, std::size_t dimension, const std::vector<std::size_t>& axes,
                               Budget& budget);

}  // namespace gameproof::discovery
