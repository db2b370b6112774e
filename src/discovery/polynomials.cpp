// Null spaces are found by Gaussian elimination modulo a prime, so that nothing overflows, and checked in the integers.
#include "discovery/polynomials.hpp"

#include <algorithm>
#include <cstdlib>
#include <numeric>

#include "core/vectors.hpp"
#include "evaluator/arithmetic/words.hpp"

namespace gameproof::discovery {
namespace {

constexpr std::int64_t prime = 2'147'483'647;
constexpr std::int64_t greatest_denominator = 64;
constexpr std::int64_t greatest_coefficient = 100;
constexpr std::size_t spare_rows = 2;

std::int64_t reduced(std::int64_t value) { return evaluator::residue(value, prime); }

std::int64_t inverse(std::int64_t value) {
  std::int64_t result = 1;
  for (std::int64_t exponent = prime - 2; exponent > 0; exponent /= 2, value = reduced(value * value)) {
    if (exponent % 2 == 1) result = reduced(result * value);
  }
  return result;
}

void eliminate(Row& row, std::size_t column, const Row& pivot) {
  const std::int64_t factor = row[column];
  for (std::size_t i = 0; i < row.size(); ++i) row[i] = reduced(row[i] - factor * pivot[i]);
}

/// What is left of the null space once the first rows have cut it down to a line. Empty if they never do.
std::optional<Row> null_line(const std::vector<Row>& rows) {
  const std::size_t width = rows[0].size();
  std::map<std::size_t, Row> pivots;  // In reduced echelon form.
  for (std::size_t i = 0; i < rows.size() && pivots.size() + 1 < width; ++i) {
    Row row = mapped(rows[i], reduced);
    for (const auto& [column, pivot] : pivots) eliminate(row, column, pivot);
    const auto lead = std::ranges::find_if(row, [](std::int64_t entry) { return entry != 0; });
    if (lead == row.end()) continue;
    const auto column = static_cast<std::size_t>(lead - row.begin());
    const std::int64_t scale = inverse(*lead);
    for (std::int64_t& entry : row) entry = reduced(entry * scale);
    for (auto& earlier : pivots) eliminate(earlier.second, column, row);
    pivots.emplace(column, std::move(row));
  }
  if (pivots.size() + 1 < width) return std::nullopt;
  std::size_t free_column = 0;
  while (pivots.contains(free_column)) ++free_column;
  Row line(width, 1);
  for (const auto& [column, pivot] : pivots) line[column] = reduced(-pivot[free_column]);
  return line;
}

std::optional<LinearForm> small_multiple(const Row& line) {
  const auto is_small = [](std::int32_t entry) { return std::abs(entry) <= greatest_coefficient; };
  for (std::int64_t factor = 1; factor <= greatest_denominator; ++factor) {
    LinearForm multiple = mapped(line, [&](std::int64_t entry) {
      return static_cast<std::int32_t>(reduced(entry * factor + prime / 2) - prime / 2);
    });
    if (std::ranges::all_of(multiple, is_small)) return multiple;
  }
  return std::nullopt;
}

bool complete(LinearForm& vector, std::size_t place, std::int32_t weight,
              const std::function<bool(const LinearForm&)>& accept) {
  if (weight == 0) return accept(vector);
  for (; place < vector.size(); ++place) {
    for (std::int32_t size = place + 1 == vector.size() ? weight : 1; size <= weight; ++size) {
      for (const std::int32_t entry : {size, -size}) {
        vector[place] = entry;
        if (complete(vector, place + 1, weight - size, accept)) return true;
      }
    }
    vector[place] = 0;
  }
  return false;
}

ExprPtr multiple_of(std::int64_t factor, const Monomial& monomial, const Exprs& variables) {
  Exprs factors = mapped(monomial, [&](std::size_t axis) { return variables[axis]; });
  if (monomial.size() == 2 && monomial[0] == monomial[1]) factors = {squared(factors[0])};
  if (factor != 1) factors.insert(factors.begin(), make_number(factor));
  return make(Op::Multiply, std::move(factors));
}

/// Its terms other than the constant, the highest first, each with its sign apart.
std::vector<std::pair<std::int64_t, ExprPtr>> signed_terms(const Polynomial& polynomial, const Exprs& variables) {
  std::vector<std::pair<std::int64_t, ExprPtr>> terms;
  for (const std::size_t degree : {2, 1}) {
    for (const auto& [monomial, factor] : polynomial) {
      if (monomial.size() != degree || factor == 0) continue;
      terms.emplace_back(factor > 0 ? 1 : -1, multiple_of(std::abs(factor), monomial, variables));
    }
  }
  return terms;
}

std::int64_t constant_of(const Polynomial& polynomial) {
  const auto found = polynomial.find({});
  return found == polynomial.end() ? 0 : found->second;
}

}  // namespace

std::vector<Monomial> monomials(std::size_t dimension, std::size_t least) {
  std::vector<Monomial> all;
  if (least == 0) all.emplace_back();
  for (std::size_t axis = 0; axis < dimension && least <= 1; ++axis) all.push_back({axis});
  for (std::size_t first = 0; first < dimension; ++first) {
    for (std::size_t second = first; second < dimension; ++second) all.push_back({first, second});
  }
  return all;
}

Row row_of(const std::vector<Monomial>& monomials, Point point) {
  return mapped(monomials, [&](const Monomial& monomial) {
    std::int64_t product = 1;
    for (const std::size_t axis : monomial) product *= point[axis];
    return product;
  });
}

std::int64_t dot(const LinearForm& coefficients, const Row& row) {
  return std::inner_product(row.begin(), row.end(), coefficients.begin(), std::int64_t{0});
}

Polynomial polynomial_of(const LinearForm& coefficients, const std::vector<Monomial>& monomials) {
  Polynomial polynomial;
  for (std::size_t i = 0; i < monomials.size(); ++i) {
    if (coefficients[i] != 0) polynomial[monomials[i]] = coefficients[i];
  }
  return polynomial;
}

ExprPtr term_of(const Polynomial& polynomial, const Exprs& variables) {
  return combination(signed_terms(polynomial, variables), constant_of(polynomial));
}

ExprPtr comparison(Op op, const Polynomial& polynomial, std::int64_t constant, const Exprs& variables) {
  LinearForm signs;
  Exprs terms;
  for (const auto& [sign, term] : signed_terms(polynomial, variables)) {
    signs.push_back(static_cast<std::int32_t>(sign));
    terms.push_back(term);
  }
  return comparison(op, signs, constant - constant_of(polynomial), terms);
}

ExprPtr squared(const ExprPtr& term) { return make(Op::Power, {term, make_number(2)}); }

bool find_small_vector(std::size_t length, std::int32_t weight, const std::function<bool(const LinearForm&)>& accept) {
  LinearForm vector(length, 0);
  for (std::int32_t total = 1; total <= weight; ++total) {
    if (complete(vector, 0, total, accept)) return true;
  }
  return false;
}

std::optional<LinearForm> null_vector(const std::vector<Row>& rows, std::size_t binding, Budget& budget) {
  if (rows.empty()) return std::nullopt;
  const std::size_t width = rows[0].size();
  budget.spend(5000 + 10 * width * width * width + 10 * width * rows.size());
  const std::optional<Row> line = null_line(rows);
  std::optional<LinearForm> vector = line ? small_multiple(*line) : std::nullopt;
  if (!vector) return std::nullopt;
  std::size_t satisfied = 0;
  for (std::size_t i = 0; i < rows.size(); ++i) {
    const bool is_satisfied = dot(*vector, rows[i]) == 0;
    if (!is_satisfied && i < binding) return std::nullopt;
    satisfied += is_satisfied ? 1 : 0;
  }
  return satisfied + 1 >= width + spare_rows ? vector : std::nullopt;
}

Indices interior_points(const Dataset& data, Budget& budget) {
  const std::vector<std::size_t> open = data.open_axes();
  budget.spend(5 * open.size() * data.size());
  const std::vector<std::int32_t> least = mapped(open, [&](std::size_t axis) { return data.least(axis); });
  const auto is_interior = [&](Point point) {
    for (std::size_t k = 0; k < open.size(); ++k) {
      if (point[open[k]] == least[k]) return false;
      for (std::size_t earlier = 0; earlier < k; ++earlier) {
        if (point[open[earlier]] == point[open[k]]) return false;
      }
    }
    return true;
  };
  Indices points;
  for (std::uint32_t i = 0; i < data.size(); ++i) {
    if (is_interior(data.point(i))) points.push_back(i);
  }
  return points;
}

}  // namespace gameproof::discovery
