#include "language/roots.hpp"

#include <algorithm>

#include "core/vectors.hpp"

namespace gameproof::language {
namespace {

/// An integer term, with its leading number apart.
struct Multiple {
  Integer coefficient;
  Exprs factors;
};

ExprPtr term_of(const Multiple& multiple, Span span = {}) {
  const auto& [coefficient, factors] = multiple;
  if (factors.empty()) return make_number(coefficient, span);
  if (coefficient < 0) return make(Op::Negate, {term_of({-coefficient, factors}, span)}, span);
  return make(Op::Multiply, coefficient == 1 ? factors : concatenated({make_number(coefficient, span)}, factors), span);
}

Multiple multiple_of(const ExprPtr& term) {
  if (term->op == Op::Negate) {
    const Multiple opposite = multiple_of(term->args[0]);
    return {-opposite.coefficient, opposite.factors};
  }
  const Exprs factors = term->op == Op::Multiply ? term->args : Exprs{term};
  if (factors[0]->op != Op::Number) return {1, factors};
  return {factors[0]->value, {factors.begin() + 1, factors.end()}};
}

bool are_same(const Exprs& left, const Exprs& right) {
  return std::ranges::equal(left, right, [](const ExprPtr& a, const ExprPtr& b) { return same(*a, *b); });
}

ExprPtr square_root_in(const Expr& floor_root) { return make(Op::Irrational, {floor_root.args[1]}); }

/// The sum of `terms` without the rounding of the first, which is a FloorRoot. A like term after it is joined to it.
ExprPtr unrounded(Exprs terms) {
  const auto [roots, factors] = multiple_of(terms[0]->args[0]);
  const ExprPtr root = square_root_in(*terms[0]);
  const Multiple next = terms.size() > 1 ? multiple_of(terms[1]) : Multiple();
  if (factors.empty() || !are_same(factors, next.factors)) {
    terms[0] = term_of({roots, concatenated({root}, factors)});
    return make(Op::Add, std::move(terms));
  }
  Exprs surd = {make_number(next.coefficient), term_of({roots, {root}})};
  if (next.coefficient < 0) std::swap(surd[0], surd[1]);
  terms.erase(terms.begin());
  terms[0] = make(Op::Multiply, concatenated({make(Op::Add, std::move(surd))}, factors));
  return make(Op::Add, std::move(terms));
}

}  // namespace

ExprPtr floor_of_sum(const std::vector<SurdMultiple>& sum, const Integer& c, Span span) {
  Integer divisor = 1;
  for (const SurdMultiple& part : sum) divisor *= floor_divide(part.surd.divisor, gcd(divisor, part.surd.divisor));
  Exprs wholes;
  Exprs roots;
  for (const auto& [surd, factors] : sum) {
    const Integer scale = floor_divide(divisor, surd.divisor);
    if (surd.roots != 0) roots.push_back(term_of({scale * surd.roots, factors}, span));
    // Factors that cancel out stay, times 0, since they may be undefined.
    const bool is_needed = surd.whole != 0 || (surd.roots == 0 && !factors.empty());
    if (is_needed) wholes.push_back(term_of({scale * surd.whole, factors}, span));
  }
  if (!roots.empty()) {
    const ExprPtr multiplier = make(Op::Add, std::move(roots), span);
    wholes.insert(wholes.begin(), make(Op::FloorRoot, {multiplier, make_number(c, span)}, span));
  }
  ExprPtr dividend = make(Op::Add, std::move(wholes), span);
  return divisor == 1 ? dividend : make(Op::FloorDivide, {dividend, make_number(divisor, span)}, span);
}

bool is_real(const Expr& expr) {
  const Op op = expr.op;
  if (op != Op::Negate && op != Op::Add && op != Op::Multiply && op != Op::Power) return op == Op::Irrational;
  return std::ranges::any_of(expr.args, [](const ExprPtr& arg) { return is_real(*arg); });
}

ExprPtr rounded_real(const Expr& expr) {
  if (expr.op == Op::FloorRoot) return unrounded({with_arguments(expr, expr.args)});
  if (expr.op != Op::FloorDivide && expr.op != Op::CeilDivide) return nullptr;
  const ExprPtr& dividend = expr.args[0];
  const ExprPtr& divisor = expr.args[1];
  if (is_real(*dividend)) {
    return divisor->op == Op::Number && divisor->value == 1 ? dividend : make(Op::Irrational, expr.args);
  }
  const Exprs terms = dividend->op == Op::Add ? dividend->args : Exprs{dividend};
  if (expr.op != Op::FloorDivide || terms[0]->op != Op::FloorRoot) return nullptr;
  return make(Op::Irrational, {unrounded(terms), divisor});
}

}  // namespace gameproof::language
