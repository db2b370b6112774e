// An equation is a null vector of the monomials over the set's points. Such sets are sparse, so equations with a single
// square go first: fewer points determine them. An inequality is sought among all polynomials with small coefficients.
#include "discovery/quadrics.hpp"

#include <algorithm>
#include <limits>
#include <numeric>

#include "core/vectors.hpp"
#include "discovery/polynomials.hpp"
#include "discovery/sets.hpp"
#include "evaluator/arithmetic/words.hpp"

namespace gameproof::discovery {
namespace {

constexpr std::size_t most_axes = 3;
constexpr std::size_t most_axes_with_one_square = 4;
constexpr std::size_t most_points_to_fit = 40;
constexpr std::int64_t greatest_modulus = 8;
constexpr std::size_t most_crossings_per_row = 2;
constexpr std::size_t fewest_crossings = 6;
constexpr std::size_t points_per_trial = 64;
/// The greatest sum of a polynomial's absolute coefficients, in two variables and in three.
constexpr std::int32_t weight_in_plane = 8;
constexpr std::int32_t weight_in_space = 5;

/// Some points of the set: first the far ones, which a guess must fit, then the inner ones from the outside in.
struct Members {
  Indices points;
  std::size_t far = 0;
};

Members members_among(const Indices& points, const Dataset& data) {
  Indices far;
  Indices inner;
  for (const std::uint32_t i : points) {
    if (data.labels[i] == 1) (data.is_far(i) ? far : inner).push_back(i);
  }
  std::ranges::reverse(inner);
  far = spread(far, most_points_to_fit);
  return {concatenated(far, first_few(inner, most_points_to_fit)), far.size()};
}

/// Sums and differences of coordinates, and what all hold beyond the first or lack of the last.
std::vector<LinearForm> forms_to_square(const Dataset& data) {
  const std::vector<std::size_t> open = data.open_axes();
  std::vector<LinearForm> forms = unit_forms(data.dimension(), open);
  for (const std::int32_t sign : {1, -1}) {
    LinearForm& form = forms.emplace_back(data.dimension(), 0);
    for (const std::size_t axis : open) form[axis] = sign;
    form[sign > 0 ? open.front() : open.back()] -= sign * static_cast<std::int32_t>(open.size());
  }
  for (LinearForm& form : forms) {
    const auto last = std::find_if(form.rbegin(), form.rend(), [](std::int32_t factor) { return factor != 0; });
    if (*last < 0) std::ranges::transform(form, form.begin(), std::negate<>());  // Not negative in sorted heaps.
  }
  return forms;
}

/// The equation whose coefficients are those of 1, the coordinates, and the square of `form`. In three or more
/// coordinates it is said as `form * (form + c) == ...`, if that leaves just one of them on the right.
ExprPtr equation_with_square(const LinearForm& coefficients, const LinearForm& form, const Exprs& variables) {
  const ExprPtr root = term_of(form, variables);
  const auto right_side = [&](std::int32_t moved) {
    std::vector<std::pair<std::int64_t, ExprPtr>> multiples;
    for (std::size_t axis = 0; axis < form.size(); ++axis) {
      const std::int32_t factor = moved * form[axis] - coefficients[axis + 1];
      if (factor != 0) multiples.emplace_back(factor, variables[axis]);
    }
    return multiples;
  };
  for (std::size_t axis = 0; axis < form.size() && form.size() > 2; ++axis) {
    const std::int32_t moved = coefficients[axis + 1] * form[axis];
    if (moved == 0 || right_side(moved).size() != 1) continue;
    const ExprPtr product = make(Op::Multiply, {root, plus(times(coefficients.back(), root), moved)});
    return make(Op::Equal, {product, combination(right_side(moved), -coefficients[0])});
  }
  return make(Op::Equal, {times(coefficients.back(), squared(root)), combination(right_side(0), -coefficients[0])});
}

/// The remainder that `form` has at all the far members, by the least modulus that gives one; null if there is none.
ExprPtr common_residue(const LinearForm& form, const Members& members, const Dataset& data) {
  for (std::int64_t modulus = 2; modulus <= greatest_modulus; ++modulus) {
    std::vector<std::int64_t> residues;
    for (const std::uint32_t i : first_few(members.points, members.far)) {
      add_once(residues, evaluator::residue(value_of(form, data.point(i)), modulus));
    }
    if (residues.size() == 1) return residue_among(term_of(form, data.variables), modulus, residues);
  }
  return nullptr;
}

ExprPtr with_one_square(const LinearForm& form, const Members& members, const Dataset& data, Budget& budget) {
  const auto row_at = [&](std::uint32_t i) {
    Row row = {1};
    row.insert(row.end(), data.point(i).begin(), data.point(i).end());
    const std::int64_t root = value_of(form, data.point(i));
    row.push_back(root * root);
    return row;
  };
  const std::optional<LinearForm> coefficients = null_vector(mapped(members.points, row_at), members.far, budget);
  if (!coefficients || coefficients->back() == 0) return nullptr;
  const ExprPtr equation = equation_with_square(*coefficients, form, data.variables);
  const ExprPtr residue = common_residue(form, members, data);
  return shortest(
      {corrected(equation, data, budget), residue ? corrected(all_of({equation, residue}), data, budget) : nullptr});
}

bool is_quadratic(const Polynomial& polynomial) {
  return std::ranges::any_of(polynomial, [](const auto& term) { return term.first.size() == 2; });
}

/// Whether a conic is degenerate. Its lines are a linear pattern, which other families state in a way that is provable.
bool is_pair_of_lines(const Polynomial& conic) {
  const auto coefficient = [&](const Monomial& monomial) {
    const auto found = conic.find(monomial);
    return Integer(found == conic.end() ? 0 : found->second);
  };
  const Integer a = coefficient({0, 0});
  const Integer b = coefficient({0, 1});
  const Integer c = coefficient({1, 1});
  const Integer d = coefficient({0});
  const Integer e = coefficient({1});
  const Integer f = coefficient({});
  return a * c * f * 4 + b * d * e == a * e * e + c * d * d + f * b * b;
}

ExprPtr quadric_through(const Members& members, const Dataset& data, Budget& budget) {
  if (members.far < 2) return nullptr;
  const auto with_square_of = [&](const LinearForm& form) { return with_one_square(form, members, data, budget); };
  ExprPtr guess = shortest(mapped(forms_to_square(data), with_square_of));
  if (guess || data.dimension() > most_axes) return guess;
  const std::vector<Monomial> terms = monomials(data.dimension(), 0);
  const auto row_at = [&](std::uint32_t i) { return row_of(terms, data.point(i)); };
  const std::optional<LinearForm> coefficients = null_vector(mapped(members.points, row_at), members.far, budget);
  const Polynomial polynomial = coefficients ? polynomial_of(*coefficients, terms) : Polynomial();
  if (!is_quadratic(polynomial) || (data.dimension() == 2 && is_pair_of_lines(polynomial))) return nullptr;
  return corrected(comparison(Op::Equal, polynomial, 0, data.variables), data, budget);
}

/// The neighbours along the last axis whose labels differ. None if a row has more than a quadric could give it.
Indices boundary_of(const Indices& points, const Dataset& data) {
  Indices boundary;
  std::size_t crossings = 0;
  for (std::size_t k = 1; k < points.size(); ++k) {
    const auto row = [&](std::size_t place) { return data.point(points[place]).first(data.dimension() - 1); };
    if (!std::ranges::equal(row(k - 1), row(k))) {
      crossings = 0;
    } else if (data.labels[points[k - 1]] != data.labels[points[k]]) {
      if (++crossings > most_crossings_per_row) return {};
      boundary.insert(boundary.end(), {points[k - 1], points[k]});
    }
  }
  return boundary;
}

/// The bounds that part the labels so far: the label is 1 just where a polynomial is at most such a bound.
struct Gap {
  std::int64_t low = std::numeric_limits<std::int64_t>::min();
  std::int64_t high = std::numeric_limits<std::int64_t>::max();

  /// False if none is left.
  bool narrow(std::int64_t value, Label label) {
    if (label == 1) low = std::max(low, value);
    if (label != 1) high = std::min(high, value - 1);
    return low <= high;
  }
};

/// `polynomial <= bound`. For b >= 0, `b ^ 2 - a * b - a ^ 2` has the sign of `b - phi * a`.
ExprPtr at_most(const Polynomial& polynomial, std::int64_t bound, const Exprs& variables) {
  for (const std::size_t a : {0, 1}) {
    const std::size_t b = 1 - a;
    for (const std::int64_t sign : {1, -1}) {
      if (bound != 0 || polynomial != Polynomial{{{b, b}, sign}, {{0, 1}, -sign}, {{a, a}, -sign}}) continue;
      return make(sign > 0 ? Op::LessEqual : Op::Greater, {variables[b], make(Op::FloorPhi, {variables[a]})});
    }
  }
  if (std::ranges::any_of(polynomial, [](const auto& term) { return term.second > 0; })) {
    return comparison(Op::LessEqual, polynomial, bound, variables);
  }
  Polynomial opposite = polynomial;
  for (auto& term : opposite) term.second = -term.second;
  return comparison(Op::GreaterEqual, opposite, -bound, variables);
}

}  // namespace

ExprPtr guess_quadric(const Dataset& data, Budget& budget) {
  if (data.open_axes().size() < 2 || data.dimension() > most_axes_with_one_square) return nullptr;
  budget.spend(10 * data.size());
  Indices all(data.size());
  std::iota(all.begin(), all.end(), 0);
  const Members members = members_among(all, data);
  if (ExprPtr guess = quadric_through(members, data, budget)) return guess;
  const Members interior = members_among(interior_points(data, budget), data);
  return interior.points == members.points ? nullptr : quadric_through(interior, data, budget);
}

ExprPtr guess_side_of_quadric(const Dataset& data, Budget& budget) {
  if (data.open_axes().size() < 2 || data.dimension() > most_axes) return nullptr;
  const Indices points = filtered(interior_points(data, budget), [&](std::uint32_t i) { return data.is_far(i); });
  budget.spend(10 * points.size());
  const Indices boundary = boundary_of(points, data);
  if (boundary.size() < 2 * fewest_crossings) return nullptr;

  const std::vector<Monomial> terms = monomials(data.dimension(), 1);
  const Indices trial = spread(boundary, points_per_trial);
  const std::vector<Row> rows = mapped(trial, [&](std::uint32_t i) { return row_of(terms, data.point(i)); });
  ExprPtr side;
  const auto separates = [&](const LinearForm& coefficients) {
    Gap gap;
    for (std::size_t k = 0; k < trial.size(); ++k) {
      budget.spend(12);
      if (!gap.narrow(dot(coefficients, rows[k]), data.labels[trial[k]])) return false;
    }
    for (const Indices* some : {&boundary, &points}) {
      for (const std::uint32_t i : *some) {
        budget.spend(50);
        if (!gap.narrow(dot(coefficients, row_of(terms, data.point(i))), data.labels[i])) return false;
      }
    }
    const Polynomial polynomial = polynomial_of(coefficients, terms);
    const std::int64_t bound = std::clamp<std::int64_t>(0, gap.low, gap.high);
    if (is_quadratic(polynomial)) side = at_most(polynomial, bound, data.variables);
    return true;
  };
  find_small_vector(terms.size(), data.dimension() == 2 ? weight_in_plane : weight_in_space, separates);
  return side ? corrected(side, data, budget) : nullptr;
}

}  // namespace gameproof::discovery
