// Guesses values that are the whole part of a quotient of polynomials.
#pragma once

#include "discovery/sample.hpp"

namespace gameproof::discovery {

/// `floor((b ^ 2 - a ^ 2) / (a * b))`: two polynomials of degree 2 at most, with small coefficients. The edges and
/// diagonals may have values of their own. Null if the values are not of this kind.
ExprPtr guess_quotient(const Dataset& data, Budget& budget);

}  // namespace gameproof::discovery
