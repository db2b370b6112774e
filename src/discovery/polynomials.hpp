// Polynomials in the coordinates, and two ways to find one: by trying all the small ones, and from a null space.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <vector>

#include "discovery/syntax.hpp"

namespace gameproof::discovery {

/// The axes whose coordinates are multiplied, in order; none for 1.
using Monomial = std::vector<std::size_t>;
using Polynomial = std::map<Monomial, std::int64_t>;
/// The values of some terms at one point.
using Row = std::vector<std::int64_t>;

/// Those of degree `least` to 2, the lowest first.
std::vector<Monomial> monomials(std::size_t dimension, std::size_t least);
Row row_of(const std::vector<Monomial>& monomials, Point point);
std::int64_t dot(const LinearForm& coefficients, const Row& row);
/// Coefficients beyond the monomials are ignored.
Polynomial polynomial_of(const LinearForm& coefficients, const std::vector<Monomial>& monomials);
ExprPtr term_of(const Polynomial& polynomial, const Exprs& variables);
/// `polynomial op constant`, with negative terms moved to the right.
ExprPtr comparison(Op op, const Polynomial& polynomial, std::int64_t constant, const Exprs& variables);
ExprPtr squared(const ExprPtr& term);

/// Offers `accept` the vectors whose absolute values add up to 1, then 2, ... `weight`. False if it takes none.
bool find_small_vector(std::size_t length, std::int32_t weight, const std::function<bool(const LinearForm&)>& accept);

/// Small coefficients whose dot product is 0 with each of the first `binding` rows, and with at least two more rows
/// than it takes to determine them. Later rows may be exceptions. The last coefficient that is not 0 is positive.
std::optional<LinearForm> null_vector(const std::vector<Row>& rows, std::size_t binding, Budget& budget);

/// The points at which no open coordinate is at its least and no two are equal. Patterns often break at the others.
Indices interior_points(const Dataset& data, Budget& budget);

}  // namespace gameproof::discovery
