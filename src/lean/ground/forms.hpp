// Linear forms over numbered variables.
#pragma once

#include <cstddef>
#include <utility>
#include <vector>

#include "core/integer.hpp"

namespace gameproof::lean::ground {

/// Variables in rising order, with coefficients that are not 0.
using Parts = std::vector<std::pair<std::size_t, Integer>>;

/// The sum of the parts and the constant; as a row, that this is not positive.
struct Form {
  Parts parts;
  Integer constant;
};

Integer coefficient_of(const Parts& parts, std::size_t variable);
/// `p * a + q * b`.
Form combined(const Integer& p, const Form& a, const Integer& q, const Form& b);
/// Divides by the common factor of the parts, and gives it. The constant is rounded up.
Integer tighten(Form& row);

}  // namespace gameproof::lean::ground
