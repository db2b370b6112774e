// `v * v - u * u` is `(v - u) * (v + u)`, so a bound on `v - u` bounds it by a multiple of `v + u`, which is linear.
#include "smt/nonlinear/squares.hpp"

#include <algorithm>

namespace gameproof::smt {
namespace {

constexpr std::size_t most_roots = 24;
constexpr int greatest_gap = 2;
constexpr int greatest_divisor = 8;

/// Two linear forms whose squares are compared, for each gap `v - u` in a range.
struct Pair {
  Term u;
  Term v;
  Integer least_gap = -greatest_gap;
  Integer most_gap = greatest_gap;
};

/// The linear forms of whose squares the products of a polynomial are a sum. None if they are no such sum.
Terms roots_of(Term polynomial) {
  if (degree_of(polynomial) != 2) return {};
  Term form = homogeneous_part(polynomial, 2);
  if (const std::optional<Term> root = root_of(form)) return {*root};
  Terms roots;
  for (const auto& [monomial, coefficient] : linear(form).parts) {
    if (monomial[0] != monomial[1] || cofactor_of(form, monomial[0]) != monomial[0] * coefficient) continue;
    roots.push_back(monomial[0]);
    form = form - monomial * coefficient;
  }
  if (is_number(form)) return roots;
  const std::optional<Term> last = root_of(form);
  return last ? concatenated(std::move(roots), {*last}) : Terms{};
}

/// A quotient's multiple is just below its dividend, whose square may be there too.
std::optional<Pair> with_dividend(Term root, const Terms& roots) {
  if (root->kind != Kind::Divide || root->value > greatest_divisor) return std::nullopt;
  if (!is_among(primitive_part(root[0]), roots)) return std::nullopt;
  return Pair{root * root->value, root[0], 0, root->value - 1};
}

/// The products of a polynomial, with those of its quotients by numbers, up to a positive factor.
Term products_within(Term polynomial) {
  Term products = homogeneous_part(polynomial, 2);
  Integer scale = 1;
  for (const auto& [part, coefficient] : linear(polynomial).parts) {
    if (part->kind != Kind::Divide || degree_of(part[0]) != 2) continue;
    products = products * part->value + homogeneous_part(part[0], 2) * (coefficient * scale);
    scale *= part->value;
  }
  return products;
}

/// Where the squares of two unknowns are compared at different scales, as `k * k` is with `4 * n * n`.
std::optional<Pair> at_two_scales(Term polynomial) {
  const Linear form = linear(primitive_part(products_within(polynomial)));
  if (form.parts.size() != 2 || form.parts[1].second > 0) return std::nullopt;
  Terms roots;
  for (const auto& [monomial, coefficient] : form.parts) {
    const Integer scale = isqrt(abs(coefficient));
    if (monomial[0] != monomial[1] || scale * scale != abs(coefficient)) return std::nullopt;
    roots.push_back(monomial[0] * scale);
  }
  return Pair{roots[0], roots[1]};
}

/// Each is `p >= 0 and q >= 0 implies p * q >= 0`, for the sign that `v + u` has in the model.
void add_if_broken(const Pair& pair, const Model& model, Instances& found) {
  const Term squares = multiplied_out(pair.v, pair.v) - multiplied_out(pair.u, pair.u);
  const Values values = model.numbers({pair.v - pair.u, pair.v + pair.u, squares});
  const int sign = values[1] < 0 ? -1 : 1;
  const Integer lower = std::min(values[0], pair.most_gap);
  const Integer upper = std::max(values[0], pair.least_gap);
  const bool is_too_small = lower >= pair.least_gap && (values[2] - lower * values[1]) * sign < 0;
  const bool is_too_large = upper <= pair.most_gap && (values[2] - upper * values[1]) * sign > 0;
  if (is_number(squares) || (!is_too_small && !is_too_large)) return;
  const Term sum = (pair.v + pair.u) * sign;
  const Term subject = std::ranges::max(monomials_of(squares), {}, degree_of);
  for (Integer gap = pair.least_gap; gap <= pair.most_gap; gap += 1) {
    for (const int side : {1, -1}) {
      found.push_back(polynomial_axiom("product_not_negative", subject, {(pair.v - pair.u - gap) * side, sum}));
    }
  }
}

}  // namespace

std::optional<RootRange> root_range_of(Term quotient) {
  const Term dividend = quotient[0];
  const Terms roots = filtered(monomials_of(dividend), [](Term term) { return is_call(term, Symbol::Isqrt); });
  if (roots.size() != 1 || degree_of(dividend) != 1) return std::nullopt;
  if (cofactor_of(dividend, roots[0]) != dividend->store->number(1)) return std::nullopt;
  const Term least = quotient * quotient->value - (dividend - roots[0]);
  return RootRange{roots[0], least, least + quotient->value};
}

Instances order_of_squares(const Terms& polynomials, const Model& model) {
  Terms roots;
  for (const Term polynomial : polynomials) {
    for (const Term root : roots_of(polynomial)) add_once(roots, root);
  }
  roots = first_few(std::move(roots), most_roots);
  const auto size_of = [&](Term root) { return model.numbers({root})[0] < 0 ? -root : root; };
  const Terms sizes = mapped(roots, size_of);
  Instances found;
  for (const Term polynomial : polynomials) {
    const std::optional<Pair> pair = degree_of(polynomial) <= 2 ? at_two_scales(polynomial) : std::nullopt;
    if (pair) add_if_broken({size_of(pair->u), size_of(pair->v)}, model, found);
  }
  for (std::size_t i = 0; i < roots.size(); ++i) {
    add_if_broken({roots[i]->store->number(0), sizes[i], 0}, model, found);
    if (const std::optional<Pair> pair = with_dividend(roots[i], roots)) add_if_broken(*pair, model, found);
    for (std::size_t j = 0; j < i; ++j) add_if_broken({sizes[j], sizes[i]}, model, found);
  }
  return found;
}

}  // namespace gameproof::smt
