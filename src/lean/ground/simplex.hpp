// Linear inequalities over the rationals, for those that are too dense to eliminate.
#pragma once

#include <vector>

#include "core/budget.hpp"
#include "lean/ground/forms.hpp"

namespace gameproof::lean::ground {

struct Fraction {
  Integer numerator;
  Integer denominator = 1;
};

struct Relaxation {
  /// Multiples of the rows, by their places, that add up to a positive number. Empty if there is a solution.
  Parts contradiction;
  /// Otherwise one, with a value for each variable.
  std::vector<Fraction> point;
};

Relaxation relax(const std::vector<Form>& rows, std::size_t variables, Budget& budget);

}  // namespace gameproof::lean::ground
