// Why polynomials are never all at least 0: a sum of their products is a negative number (Handelman, 1988).
// Where there is no such sum, there may be one in each case of the signs of some further polynomials.
#pragma once

#include <optional>
#include <vector>

#include "smt/terms/term.hpp"

namespace gameproof::lean::polynomials {

struct Product {
  Integer weight;      // Positive.
  smt::Terms factors;  // At least one.
};

/// The factors are never all at least 0, since the products add up to `total`.
struct Certificate {
  std::vector<Product> products;
  Integer total;  // Negative.

  /// Each once.
  smt::Terms factors() const;
};

/// With these, linear arithmetic over the integers refutes that all the polynomials are at least 0.
std::optional<std::vector<Certificate>> refute(const smt::Terms& polynomials, Budget& budget);

}  // namespace gameproof::lean::polynomials
