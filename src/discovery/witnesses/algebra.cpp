#include "discovery/witnesses/algebra.hpp"

#include <algorithm>
#include <functional>

#include "core/vectors.hpp"
#include "discovery/syntax.hpp"

namespace gameproof::discovery {
namespace {

constexpr std::size_t largest_inlined_call = 300;
constexpr std::size_t most_nested_definitions = 8;
constexpr std::size_t most_monomials = 40;
constexpr int highest_expanded_power = 3;

struct Monomial {
  Integer factor;
  Exprs atoms;
};
using Polynomial = std::vector<Monomial>;

bool is_same(const ExprPtr& a, const ExprPtr& b) { return same(*a, *b); }

void add_to(Polynomial& sum, Monomial summand) {
  const auto is_alike = [&](const Monomial& other) {
    return std::ranges::is_permutation(other.atoms, summand.atoms, is_same);
  };
  const auto alike = std::ranges::find_if(sum, is_alike);
  if (alike == sum.end()) {
    if (summand.factor != 0) sum.push_back(std::move(summand));
  } else if (alike->factor += summand.factor; alike->factor == 0) {
    sum.erase(alike);
  }
}

Polynomial product(const Polynomial& left, const Polynomial& right) {
  Polynomial result;
  for (const Monomial& a : left) {
    for (const Monomial& b : right) add_to(result, {a.factor * b.factor, concatenated(a.atoms, b.atoms)});
  }
  return result;
}

/// Of a product or a small power; otherwise none.
Exprs factors_of(const Expr& term) {
  if (term.op == Op::Multiply) return term.args;
  if (term.op != Op::Power || term.args[1]->op != Op::Number) return {};
  const Integer& exponent = term.args[1]->value;
  if (exponent < 1 || exponent > highest_expanded_power) return {};
  Exprs factors(static_cast<std::size_t>(exponent.small()), term.args[0]);
  return factors;
}

/// Terms for which `is_atom` holds are not looked into.
Polynomial expanded(const ExprPtr& term, const std::function<bool(const Expr&)>& is_atom) {
  Polynomial result;
  if (is_atom(*term)) return {{1, {term}}};
  if (term->op == Op::Number) {
    add_to(result, {term->value, {}});
    return result;
  }
  if (term->op == Op::Negate) return product({{-1, {}}}, expanded(term->args[0], is_atom));
  if (term->op == Op::Add) {
    for (const ExprPtr& arg : term->args) {
      for (Monomial& summand : expanded(arg, is_atom)) add_to(result, std::move(summand));
    }
    return result;
  }
  const Exprs factors = factors_of(*term);
  if (factors.empty()) return {{1, {term}}};
  result = {{1, {}}};
  for (const ExprPtr& factor : factors) {
    result = product(result, expanded(factor, is_atom));
    if (result.size() > most_monomials) return {{1, {term}}};
  }
  return result;
}

/// What is added comes first, and numbers come last.
ExprPtr written(Polynomial polynomial) {
  std::ranges::stable_sort(polynomial, {}, [](const Monomial& part) { return part.atoms.empty(); });
  const auto added = std::ranges::find_if(polynomial, [](const Monomial& part) { return part.factor > 0; });
  if (added != polynomial.end()) std::rotate(polynomial.begin(), added, added + 1);
  const auto write = [](const Monomial& part) {
    if (part.atoms.empty() && part.factor > 0) return make_number(part.factor);
    const Exprs number = abs(part.factor) == 1 ? Exprs{} : Exprs{make_number(abs(part.factor))};
    ExprPtr size = make(Op::Multiply, concatenated(number, part.atoms));
    return part.factor > 0 ? size : make(Op::Negate, {size});
  };
  return make(Op::Add, mapped(polynomial, write));
}

Polynomial fully_expanded(const ExprPtr& term) {
  return expanded(term, [](const Expr& /*node*/) { return false; });
}

ExprPtr negated(const ExprPtr& term) { return tidied(make(Op::Negate, {term})); }

/// Whether no summand is added, which is the best sign of a negative coefficient that there is.
bool looks_negative(const ExprPtr& term) {
  return std::ranges::all_of(fully_expanded(term), [](const Monomial& part) { return part.factor < 0; });
}

ExprPtr quotient(const ExprPtr& dividend, const ExprPtr& divisor) {
  if (divisor->op == Op::Number && divisor->value == 1) return dividend;
  return make(Op::FloorDivide, {dividend, divisor});
}

}  // namespace

bool is_constant(const Expr& term) {
  return !contains(term, [](const Expr& node) { return node.op == Op::Variable; });
}

bool is_nonlinear_node(const Expr& node) {
  const auto varies = [](const ExprPtr& arg) { return !is_constant(*arg); };
  if (node.op == Op::Multiply) return std::ranges::count_if(node.args, varies) > 1;
  if (node.op == Op::Remainder || node.op == Op::FloorDivide || node.op == Op::CeilDivide) return varies(node.args[1]);
  if (node.op == Op::Power || node.op == Op::Divides) return varies(node.args[0]);
  const bool is_builtin = node.op == Op::Isqrt || node.op == Op::Gcd || node.op == Op::Lcm || node.op == Op::IsPrime;
  return is_builtin && !is_constant(node);
}

ExprPtr replaced(const ExprPtr& term, const Expr& part, const ExprPtr& with) {
  if (same(*term, part)) return with;
  if (term->args.empty()) return term;
  return with_arguments(*term, mapped(term->args, [&](const ExprPtr& arg) { return replaced(arg, part, with); }));
}

ExprPtr inlined(const Module& module, const ExprPtr& term, std::size_t scope) {
  if (term->args.empty() && term->op != Op::Call) return term;
  const std::size_t inner = scope + term->bound.size();
  Exprs args = mapped(term->args, [&](const ExprPtr& arg) { return inlined(module, arg, inner); });
  if (term->op == Op::Call) {
    const Definition& definition = module.definitions[term->index];
    // A body that calls defs in its turn is written out only if that stays shallow.
    const bool is_plain = definition.body && !definition.is_recursive &&
                          dependencies(module, {definition.body}).size() <= most_nested_definitions;
    ExprPtr body = is_plain ? substitute(inlined(module, definition.body, args.size()), args, scope) : nullptr;
    if (body && size_of(*body) <= largest_inlined_call) return body;
  }
  return with_arguments(*term, std::move(args));
}

ExprPtr tidied(const ExprPtr& term) {
  const auto is_product = [](const Expr& node) { return !factors_of(node).empty() && is_nonlinear_node(node); };
  return written(expanded(term, is_product));
}

Exprs coefficients(const ExprPtr& term, const ExprPtr& unknown) {
  const auto is_unknown = [&](const Expr& node) { return same(node, *unknown); };
  const auto hides_unknown = [&](const ExprPtr& atom) { return contains(*atom, is_unknown); };
  std::vector<Polynomial> by_degree(1);
  for (Monomial& part : expanded(term, is_unknown)) {
    const std::size_t degree = std::erase_if(part.atoms, [&](const ExprPtr& atom) { return is_unknown(*atom); });
    if (std::ranges::any_of(part.atoms, hides_unknown)) return {};
    if (by_degree.size() <= degree) by_degree.resize(degree + 1);
    by_degree[degree].push_back(std::move(part));
  }
  return mapped(by_degree, written);
}

ExprPtr floor_of_root(Exprs coefficients) {
  if (coefficients.size() != 2 && coefficients.size() != 3) return nullptr;
  if (looks_negative(coefficients.back())) coefficients = mapped(coefficients, negated);
  const ExprPtr& constant = coefficients[0];
  const ExprPtr& linear = coefficients[1];
  if (coefficients.size() == 2) return quotient(negated(constant), linear);
  const ExprPtr& square = coefficients[2];
  if (fully_expanded(linear).empty()) return make(Op::Isqrt, {quotient(negated(constant), square)});
  const ExprPtr discriminant =
      minus(make(Op::Multiply, {linear, linear}), make(Op::Multiply, {make_number(4), square, constant}));
  const ExprPtr root = make(Op::Isqrt, {written(fully_expanded(discriminant))});
  return quotient(tidied(minus(root, linear)), tidied(times(2, square)));
}

ExprPtr boundary(const Expr& comparison, const ExprPtr& unknown) {
  Exprs parts = coefficients(minus(comparison.args[0], comparison.args[1]), unknown);
  if (parts.size() < 2) return nullptr;
  Op relation = comparison.op;
  if (looks_negative(parts.back())) {
    parts = mapped(parts, negated);
    relation = mirrored(relation);
  }
  if (relation == Op::Less || relation == Op::GreaterEqual) parts[0] = tidied(plus(parts[0], 1));
  return floor_of_root(std::move(parts));
}

}  // namespace gameproof::discovery
