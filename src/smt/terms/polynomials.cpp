#include "smt/terms/polynomials.hpp"

#include <algorithm>

namespace gameproof::smt {

Terms monomials_of(Term polynomial) { return is_number(polynomial) ? Terms{} : operands_of(Kind::Sum, polynomial); }

Terms unknowns_of(const Terms& polynomials) {
  Terms unknowns;
  for (const Term polynomial : polynomials) {
    for (const Term monomial : monomials_of(polynomial)) {
      for (const Term factor : factors_of(monomial)) add_once(unknowns, factor);
    }
  }
  return unknowns;
}

std::size_t degree_of(Term polynomial) {
  if (is_number(polynomial)) return 0;
  if (polynomial->kind != Kind::Sum) return is_product(polynomial) ? polynomial->args.size() : 1;
  return std::ranges::max(mapped(polynomial->args, degree_of));
}

bool is_multiplied_out(Term polynomial) {
  const auto is_compound = [](Term factor) { return factor->kind == Kind::Sum || is_product(factor); };
  return std::ranges::none_of(unknowns_of({polynomial}), is_compound);
}

Term multiplied_out(Term a, Term b) {
  const Linear left = linear(a);
  const Linear right = linear(b);
  Linear product = {{{b, left.constant}}, 0};
  for (const auto& [x, p] : left.parts) {
    product.parts.emplace_back(x, p * right.constant);
    for (const auto& [y, q] : right.parts) product.parts.emplace_back(x * y, p * q);
  }
  return from_linear(*a->store, std::move(product));
}

Term cofactor_of(Term polynomial, Term unknown) {
  TermStore& store = *polynomial->store;
  Linear cofactor;
  for (const auto& [monomial, coefficient] : linear(polynomial).parts) {
    Terms factors = factors_of(monomial);
    const auto found = std::ranges::find(factors, unknown);
    if (found == factors.end()) continue;
    factors.erase(found);
    Term rest = factors.empty() ? store.number(1) : factors[0];
    for (std::size_t i = 1; i < factors.size(); ++i) rest = rest * factors[i];
    cofactor.parts.emplace_back(rest, coefficient);
  }
  return from_linear(store, std::move(cofactor));
}

Term homogeneous_part(Term polynomial, std::size_t degree) {
  const auto has_degree = [&](const auto& part) { return degree_of(part.first) == degree; };
  return from_linear(*polynomial->store, {filtered(linear(polynomial).parts, has_degree), 0});
}

Term primitive_part(Term polynomial) {
  Linear form = {linear(polynomial).parts, 0};
  take_common_factor(form);
  const int sign = form.parts.empty() ? 1 : form.parts[0].second.sign();
  return from_linear(*polynomial->store, std::move(form)) * sign;
}

Term tightened(Term polynomial) {
  Linear form = linear(polynomial);
  const Integer factor = take_common_factor(form);
  if (factor <= 1) return polynomial;
  form.constant = floor_divide(form.constant, factor);
  return from_linear(*polynomial->store, std::move(form));
}

Integer value_of(Term polynomial, const Valuation& values) {
  if (is_number(polynomial)) return polynomial->value;
  if (const auto found = values.find(polynomial); found != values.end()) return found->second;
  if (is_product(polynomial)) {
    Integer product = 1;
    for (const Term factor : polynomial->args) product *= value_of(factor, values);
    return product;
  }
  if (polynomial->kind != Kind::Sum) return 0;
  Integer sum = polynomial->value;
  for (std::size_t i = 0; i < polynomial->args.size(); ++i) {
    sum += polynomial->coefficients[i] * value_of(polynomial[i], values);
  }
  return sum;
}

std::optional<CompletedSquare> complete_square(Term form) {
  for (const auto& [monomial, coefficient] : linear(form).parts) {
    if (degree_of(monomial) != 2 || monomial[0] != monomial[1]) continue;
    const Term root = cofactor_of(form, monomial[0]) + monomial[0] * coefficient;
    return CompletedSquare{root, form * (coefficient * 4) - multiplied_out(root, root)};
  }
  return std::nullopt;
}

std::optional<Term> root_of(Term form) {
  const std::optional<CompletedSquare> square = complete_square(form);
  return square && is_number(square->rest) ? std::optional(primitive_part(square->root)) : std::nullopt;
}

std::optional<PellForm> as_pell_form(Term form) {
  const std::optional<CompletedSquare> square = complete_square(form);
  if (!square) return std::nullopt;
  const std::optional<Term> y = root_of(square->rest);
  if (!y) return std::nullopt;
  const Integer unit = linear(multiplied_out(*y, *y)).parts[0].second;
  const Integer multiple = floor_divide(linear(square->rest).parts[0].second * unit.sign(), abs(unit));
  return PellForm{square->root, -multiple, *y};
}

}  // namespace gameproof::smt
