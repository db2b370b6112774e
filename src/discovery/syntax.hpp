// Builds the expressions of a guess, in the shapes that a person would write.
#pragma once

#include <cstdint>
#include <utility>
#include <vector>

#include "core/connectives.hpp"
#include "discovery/sample.hpp"

namespace gameproof::discovery {

/// The coefficient of each variable in a linear term.
using LinearForm = std::vector<std::int32_t>;

inline std::int64_t value_of(const LinearForm& form, Point point) {
  std::int64_t sum = 0;
  for (std::size_t i = 0; i < form.size(); ++i) sum += std::int64_t{form[i]} * point[i];
  return sum;
}

LinearForm axis_form(std::size_t dimension, std::size_t axis);
/// The forms over `axes` with coefficients -1, 0 and 1, up to sign, those with fewest variables first.
/// Among many axes, only those with one or two variables, and the sum of all.
std::vector<LinearForm> unit_forms(std::size_t dimension, const std::vector<std::size_t>& axes);

ExprPtr plus(const ExprPtr& term, std::int64_t constant);
ExprPtr minus(const ExprPtr& term, const ExprPtr& other);
ExprPtr times(std::int64_t factor, const ExprPtr& term);
ExprPtr modulo(const ExprPtr& term, std::int64_t modulus);
ExprPtr divided(const ExprPtr& term, std::int64_t divisor);
ExprPtr term_of(const LinearForm& form, const Exprs& variables);
/// The sum of these multiples, with those that are taken away last: `2 * a + 5 - b`. Factors may be 0.
ExprPtr combination(const std::vector<std::pair<std::int64_t, ExprPtr>>& multiples, std::int64_t constant);
/// `if condition then ... else ...`; of truths, with `and` or `or` where a branch is a constant.
ExprPtr choice(const ExprPtr& condition, const ExprPtr& then, const ExprPtr& otherwise);
/// `form op constant`, with negative terms moved to the right: `a >= b + 2`.
ExprPtr comparison(Op op, const LinearForm& form, std::int64_t constant, const Exprs& variables);

/// `term` is one of `values`, which are sorted and not empty.
ExprPtr among(const ExprPtr& term, const std::vector<std::int64_t>& values);
/// `term % modulus` is one of `residues`, which are sorted; said with the least modulus that serves.
ExprPtr residue_among(const ExprPtr& term, std::int64_t modulus, std::vector<std::int64_t> residues);
/// The variables are those of one of these points.
ExprPtr point_among(const Dataset& data, const Indices& points);

/// The number of nodes: the measure by which a shorter guess is better.
std::size_t size_of(const Expr& expr);

}  // namespace gameproof::discovery
