// Tries each small denominator with each small numerator. Nearly all pairs fail at the point with the greatest value.
#include "discovery/quotients.hpp"

#include <algorithm>
#include <set>

#include "core/vectors.hpp"
#include "discovery/guess_linear.hpp"
#include "discovery/polynomials.hpp"
#include "discovery/sets.hpp"
#include "discovery/values.hpp"
#include "discovery/word_evaluation.hpp"
#include "evaluator/arithmetic/words.hpp"

namespace gameproof::discovery {
namespace {

constexpr std::size_t most_axes = 3;
constexpr std::size_t points_per_trial = 96;
constexpr std::size_t fewest_values = 4;
/// The greatest sums of the absolute coefficients.
constexpr std::int32_t denominator_weight = 2;
constexpr std::int32_t weight_in_plane = 5;
constexpr std::int32_t weight_in_space = 3;

/// `term`, after a linear condition for the points that it gets wrong, and their values. Null if there is none.
ExprPtr with_special_case(const ExprPtr& term, const Indices& interior, const Dataset& data, Budget& budget) {
  if (ExprPtr listed = with_exceptions(term, data, budget)) return listed;
  budget.spend((work_of(*term) + 100) * data.size());
  const auto is_special = [&](std::size_t i) -> Label {
    if (value_of(*term, data.point(i)) != data.labels[i]) return 1;
    return std::ranges::binary_search(interior, i) ? 0 : no_position;
  };
  const ExprPtr special = guess_linear(data.relabelled(is_special), budget);
  if (!special) return nullptr;
  const Dataset rest = data.relabelled(
      [&](std::size_t i) { return value_of(*special, data.point(i)) == 1 ? data.labels[i] : no_position; });
  const bool is_constant = std::set<Label>(rest.labels.begin(), rest.labels.end()).size() == 1;
  const ExprPtr values = is_constant ? make_number(rest.labels[0]) : shortest(guess_values(rest, budget));
  return values ? choice(special, values, term) : nullptr;
}

std::size_t degree_of(const Polynomial& polynomial) {
  std::size_t degree = 0;
  for (const auto& term : polynomial) degree = std::max(degree, term.first.size());
  return degree;
}

/// Null for a linear term over a number, which is left to other guessers.
ExprPtr quotient_of(const Polynomial& numerator, const Polynomial& denominator, const Exprs& variables) {
  const ExprPtr top = term_of(numerator, variables);
  if (degree_of(denominator) > 0) return make(Op::FloorDivide, {top, term_of(denominator, variables)});
  return degree_of(numerator) == 2 ? divided(top, denominator.begin()->second) : nullptr;
}

}  // namespace

ExprPtr guess_quotient(const Dataset& data, Budget& budget) {
  if (data.open_axes().size() < 2 || data.dimension() > most_axes) return nullptr;
  const Indices interior = interior_points(data, budget);
  Indices trial = spread(filtered(interior, [&](std::uint32_t i) { return data.is_far(i); }), points_per_trial);
  std::ranges::stable_sort(trial, std::greater<>(), [&](std::uint32_t i) { return data.labels[i]; });
  const std::vector<Label> labels = mapped(trial, [&](std::uint32_t i) { return data.labels[i]; });
  if (std::set<Label>(labels.begin(), labels.end()).size() < fewest_values) return nullptr;

  const std::vector<Monomial> terms = monomials(data.dimension(), 0);
  const std::vector<Row> rows = mapped(trial, [&](std::uint32_t i) { return row_of(terms, data.point(i)); });
  std::multimap<std::int64_t, LinearForm> denominators;  // By their value at the first point.
  find_small_vector(terms.size(), denominator_weight, [&](const LinearForm& form) {
    budget.spend(200);
    const auto is_positive = [&](const Row& row) { return dot(form, row) > 0; };
    if (std::ranges::all_of(rows, is_positive)) denominators.emplace(dot(form, rows[0]), form);
    return false;
  });
  const auto fits_trial = [&](const LinearForm& numerator, const LinearForm& denominator) {
    for (std::size_t k = 0; k < rows.size(); ++k) {
      budget.spend(25);
      if (evaluator::round_down(dot(numerator, rows[k]), dot(denominator, rows[k])) != labels[k]) return false;
    }
    return true;
  };
  ExprPtr guess;
  const auto has_denominator = [&](const LinearForm& numerator) {
    budget.spend(40);
    const std::int64_t top = dot(numerator, rows[0]);
    if (top < 1 || labels[0] < 1) return false;
    const auto end = denominators.upper_bound(top / labels[0]);
    for (auto found = denominators.upper_bound(top / (labels[0] + 1)); found != end; ++found) {
      if (!fits_trial(numerator, found->second)) continue;
      const ExprPtr term =
          quotient_of(polynomial_of(numerator, terms), polynomial_of(found->second, terms), data.variables);
      if (!term) return true;
      guess = with_special_case(term, interior, data, budget);
      if (guess) return true;
    }
    return false;
  };
  find_small_vector(terms.size(), data.dimension() == 2 ? weight_in_plane : weight_in_space, has_denominator);
  return guess;
}

}  // namespace gameproof::discovery
