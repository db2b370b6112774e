#include "lean/automata/terms.hpp"

#include <algorithm>

#include "automata/logic/fold.hpp"
#include "core/vectors.hpp"
#include "lean/syntax/formulas.hpp"
#include "lean/syntax/grouping.hpp"
#include "lean/syntax/operator_sets.hpp"

namespace gameproof::lean::machines {
namespace {

const std::vector<Op> folded_operators = {
    Op::Multiply, Op::Remainder, Op::FloorDivide, Op::Power,    Op::Isqrt,      Op::Gcd,      Op::Lcm, Op::Xor,
    Op::BitAnd,   Op::BitOr,     Op::Ctz,         Op::DigitSum, Op::DigitCount, Op::FloorPhi, Op::Fib, Op::LeastFib};

ExprPtr one_variable_at_a_time(const Expr& quantifier, const ExprPtr& where, const ExprPtr& body) {
  const std::vector<Variable>& bound = quantifier.bound;
  Exprs values;
  for (const Variable& variable : bound) values.push_back(make_reference(quantifier.index + values.size(), variable));
  Exprs parts = range_conditions(bound, values, quantifier.index + bound.size());
  if (!is_true(*where)) parts.push_back(where);
  ExprPtr whole = grouped_right(quantifier.op == Op::Forall ? Op::Implies : Op::And, concatenated(parts, {body}));
  for (std::size_t i = bound.size(); i-- > 0;) {
    whole = make_quantifier(quantifier.op, quantifier.index + i, signed_copies({bound[i]}), make_truth(true), whole);
  }
  return whole;
}

/// The kernel goes through the digits of these one by one, or through all lesser Fibonacci numbers.
bool is_slow(Op op, const Integer& argument) {
  constexpr std::size_t greatest_index = 300;
  constexpr std::size_t longest_in_fibonacci = 32;
  constexpr std::size_t longest = 256;
  if (op == Op::Fib) return argument > greatest_index;
  if (op == Op::LeastFib) return argument.bit_length() > longest_in_fibonacci;
  return is_one_of(op, {Op::Isqrt, Op::FloorPhi, Op::Ctz, Op::DigitSum, Op::DigitCount}) &&
         argument.bit_length() > longest;
}

bool holds(Op op, const Integer& a, const Integer& b) {
  if (op == Op::Not) return a == 0;
  if (op == Op::And) return a + b == 2;
  if (op == Op::Or) return a + b >= 1;
  if (op == Op::Equal || op == Op::Iff) return a == b;
  if (op == Op::LessEqual || op == Op::Implies) return a <= b;
  return op == Op::Less ? a < b : !holds(opposite(op), a, b);
}

}  // namespace

ExprPtr normalised(const ExprPtr& expr) {
  if (const ExprPtr longer = unabbreviated(*expr)) return normalised(longer);
  const Exprs args = mapped(expr->args, normalised);
  if (expr->op == Op::And || expr->op == Op::Or || expr->op == Op::Implies) return grouped_right(expr->op, args);
  if (is_one_of(expr->op, {Op::Add, Op::Multiply, Op::Xor, Op::Min, Op::Max})) return grouped_left(expr->op, args);
  if (expr->op == Op::Forall || expr->op == Op::Exists) return one_variable_at_a_time(*expr, args[0], args[1]);
  return with_arguments(*expr, args);
}

bool is_connective(Op op) { return is_one_of(op, {Op::Not, Op::And, Op::Or, Op::Implies, Op::Iff}); }

bool is_computable(Op op) {
  return is_connective(op) || is_comparison(op) || is_among(op, folded_operators) ||
         is_one_of(op, {Op::Number, Op::Truth, Op::Negate, Op::Add, Op::Abs, Op::Min, Op::Max});
}

std::optional<Integer> value_at(const Expr& expr, const Values& slots, Budget& budget) {
  if (expr.op == Op::Variable) return slots.at(expr.index);
  if (!is_computable(expr.op)) return std::nullopt;
  Values args;
  for (const ExprPtr& arg : expr.args) {
    const std::optional<Integer> value = value_at(*arg, slots, budget);
    if (!value) return std::nullopt;
    args.push_back(*value);
  }
  if (args.empty()) return expr.value;
  if (expr.type == Type::Truth) return holds(expr.op, args[0], args.back()) ? 1 : 0;
  if (expr.op == Op::Negate) return -args[0];
  if (expr.op == Op::Abs) return abs(args[0]);
  if (expr.op == Op::Add) return args[0] + args[1];
  if (expr.op == Op::Min) return std::ranges::min(args);
  if (expr.op == Op::Max) return std::ranges::max(args);
  if (is_slow(expr.op, args[0])) return std::nullopt;
  return automata::fold(expr.op, args, budget);
}

bool is_closed(const Expr& expr) {
  return !contains(expr, [](const Expr& node) { return !is_computable(node.op); });
}

Linear Linear::plus(const Linear& other, const Integer& factor) const {
  Linear sum = {coefficients, constant + factor * other.constant};
  for (const auto& [index, coefficient] : other.coefficients) {
    if ((sum.coefficients[index] += factor * coefficient) == 0) sum.coefficients.erase(index);
  }
  return sum;
}

bool Linear::is_natural() const {
  return constant >= 0 && std::ranges::all_of(coefficients, [](const auto& term) { return term.second > 0; });
}

ExprPtr Linear::expr() const {
  Exprs terms;
  for (const auto& [index, coefficient] : coefficients) {
    terms.push_back(coefficient == 1 ? slot(index) : make(Op::Multiply, {make_number(coefficient), slot(index)}));
  }
  if (constant != 0 || terms.empty()) terms.push_back(make_number(constant));
  return grouped_left(Op::Add, terms);
}

std::optional<Linear> linear_of(const Expr& term) {
  if (term.op == Op::Number) return Linear{{}, term.value};
  if (term.op == Op::Variable && term.type == Type::Integer) return Linear{{{term.index, 1}}, 0};
  if (term.op != Op::Negate && term.op != Op::Add && term.op != Op::Multiply) return std::nullopt;
  const std::optional<Linear> left = linear_of(*term.args[0]);
  if (!left || term.op == Op::Negate) return left ? std::optional(Linear().plus(*left, -1)) : std::nullopt;
  const std::optional<Linear> right = linear_of(*term.args[1]);
  if (!right) return std::nullopt;
  if (term.op == Op::Add) return left->plus(*right, 1);
  if (is_closed(*term.args[0])) return Linear().plus(*right, left->constant);
  if (is_closed(*term.args[1])) return Linear().plus(*left, right->constant);
  return std::nullopt;
}

ExprPtr slot(std::size_t index) { return make_variable(index, "z"); }

ExprPtr replaced(const ExprPtr& expr, const std::function<ExprPtr(const ExprPtr&)>& change) {
  if (ExprPtr other = change(expr)) return other;
  return with_arguments(*expr, mapped(expr->args, [&](const ExprPtr& arg) { return replaced(arg, change); }));
}

ExprPtr with_hole(const ExprPtr& expr, const ExprPtr& term, std::size_t scope) {
  const ExprPtr sought = deepen(term, scope, 1);
  return replaced(deepen(expr, scope, 1),
                  [&](const ExprPtr& node) { return same(*node, *sought) ? slot(scope) : nullptr; });
}

ExprPtr filled(const ExprPtr& context, std::size_t hole, const ExprPtr& value, std::size_t scope) {
  Exprs values;
  while (values.size() < hole) values.push_back(slot(values.size()));
  values.push_back(value);
  return substitute(context, values, scope);
}

}  // namespace gameproof::lean::machines
