// Long division in graded lexicographic order, and a search for linear factors with small coefficients.
#include "smt/terms/factoring.hpp"

#include <algorithm>

namespace gameproof::smt {
namespace {

constexpr std::size_t most_division_steps = 24;
constexpr std::size_t most_unknowns = 3;
constexpr std::size_t most_linear_factors = 3;
constexpr int greatest_coefficient = 4;
constexpr int greatest_root = 24;

using Monomial = std::pair<Term, Integer>;

Terms factors_of(Term monomial) { return operands_of(Kind::Product, monomial); }

/// Factors are sorted by age.
bool is_greater(const Monomial& a, const Monomial& b) {
  const Terms left = factors_of(a.first);
  const Terms right = factors_of(b.first);
  if (left.size() != right.size()) return left.size() > right.size();
  return std::lexicographical_compare(right.rbegin(), right.rend(), left.rbegin(), left.rend(), older);
}

std::vector<Monomial> greatest_first(Term polynomial) {
  std::vector<Monomial> monomials = linear(polynomial).parts;
  std::ranges::sort(monomials, is_greater);
  return monomials;
}

/// Rounded towards zero. Nothing if that leaves 0.
std::optional<Term> monomial_quotient(const Monomial& n, const Monomial& divisor) {
  const Integer size = floor_divide(abs(n.second), abs(divisor.second));
  if (size == 0) return std::nullopt;
  Terms rest = factors_of(n.first);
  for (const Term factor : factors_of(divisor.first)) {
    const auto found = std::ranges::find(rest, factor);
    if (found == rest.end()) return std::nullopt;
    rest.erase(found);
  }
  Term quotient = n.first->store->number(size * (n.second.sign() * divisor.second.sign()));
  for (const Term factor : rest) quotient = quotient * factor;
  return quotient;
}

/// A factor's value divides the polynomial's at every point. One point rules out nearly all that are none.
Integer sample_of(std::size_t unknown) { return power(1009, unknown + 1) + 30011; }

Integer sample_value(Term polynomial, const Terms& unknowns) {
  const Linear form = linear(polynomial);
  Integer sum = form.constant;
  for (auto [monomial, value] : form.parts) {
    for (const Term factor : factors_of(monomial)) {
      value *= sample_of(std::ranges::find(unknowns, factor) - unknowns.begin());
    }
    sum += value;
  }
  return sum;
}

/// Of the forms a * x + c and a * x + b * y + c.
Terms likely_linear_factors(Term n, const Terms& unknowns) {
  const Integer value = sample_value(n, unknowns);
  n->store->budget().spend(20'000 * unknowns.size() * unknowns.size());
  Terms found;
  const auto try_shifts = [&](std::size_t x, int a, std::size_t y, int b, int greatest_shift) {
    const Integer slope = sample_of(x) * a + sample_of(y) * b;
    for (int c = -greatest_shift; c <= greatest_shift; ++c) {
      if ((b == 0 && c == 0) || gcd(gcd(a, b), c) != 1 || floor_remainder(value, abs(slope + c)) != 0) continue;
      found.push_back(unknowns[x] * a + unknowns[y] * b + c);
    }
  };
  for (std::size_t x = 0; x < unknowns.size(); ++x) {
    for (int a = 1; a <= greatest_coefficient; ++a) {
      try_shifts(x, a, x, 0, greatest_root);
      for (std::size_t y = x + 1; y < unknowns.size(); ++y) {
        for (const int b : {1, -1, 2, -2, 3, -3}) try_shifts(x, a, y, b, 2);
      }
    }
  }
  return first_few(found, most_linear_factors);
}

}  // namespace

Term polynomial_quotient(Term n, Term divisor) {
  Term quotient = n->store->number(0);
  if (is_number(divisor)) return quotient;
  const Monomial leading = greatest_first(divisor)[0];
  for (std::size_t step = 0; step < most_division_steps; ++step) {
    std::optional<Term> next;
    for (const Monomial& monomial : greatest_first(n)) {
      if (!next) next = monomial_quotient(monomial, leading);
    }
    if (!next) break;
    quotient = quotient + *next;
    n = n - *next * divisor;
  }
  return quotient;
}

std::vector<Factors> factorisations(Term n) {
  if (is_number(n)) return {};
  std::vector<Factors> found;
  Linear form = linear(n);
  const Integer content = gcd(take_common_factor(form), form.constant);
  if (content > 1) found.emplace_back(n->store->number(content), divide(n, content));
  if (!has_product(n)) return found;
  Terms candidates = unknowns_of(n);
  if (n->kind == Kind::Sum && candidates.size() <= most_unknowns) {
    candidates = concatenated(candidates, likely_linear_factors(n, candidates));
  }
  for (const Term factor : candidates) {
    const Term cofactor = polynomial_quotient(n, factor);
    if (factor * cofactor == n && !is_among(Factors(cofactor, factor), found)) found.emplace_back(factor, cofactor);
  }
  return found;
}

std::vector<Factors> in_both_orders(std::vector<Factors> products) {
  for (const auto& [a, b] : std::vector(products)) add_once(products, {b, a});
  return products;
}

Terms unknowns_of(Term polynomial) {
  Terms unknowns;
  for (const auto& part : linear(polynomial).parts) {
    for (const Term factor : factors_of(part.first)) add_once(unknowns, factor);
  }
  return unknowns;
}

bool has_product(Term polynomial) {
  return std::ranges::any_of(operands_of(Kind::Sum, polynomial), [](Term part) { return part->kind == Kind::Product; });
}

}  // namespace gameproof::smt
