// Constant folding. Every engine trusts it, so it knows few operators, and declines any other, present or future.
#include "language/lowering/constants.hpp"

#include <algorithm>

#include "core/errors.hpp"
#include "core/limits.hpp"

namespace gameproof::language {
namespace {

bool power_exceeds(const Integer& base, const Integer& exponent, std::size_t bits) {
  return base.bit_length() > 1 && exponent >= ceil_divide(bits, base.bit_length() - 1);
}

/// By doubling: F(2i) = F(i) (2 F(i + 1) - F(i)) and F(2i + 1) = F(i)^2 + F(i + 1)^2.
Integer fibonacci(const Integer& index) {
  Integer current = 0;
  Integer next = 1;
  for (std::size_t place = index.bit_length(); place-- > 0;) {
    const Integer even = current * (2 * next - current);
    const Integer odd = current * current + next * next;
    current = index.bit(place) ? odd : even;
    next = index.bit(place) ? even + odd : odd;
  }
  return current;
}

}  // namespace

void Constants::add(const Definition& definition) {
  const bool is_total = definition.given || is_true(*definition.where);
  const bool is_plain = definition.body && definition.variables.empty() && is_total;
  definitions_.push_back(is_plain ? fold(*definition.body) : std::nullopt);
}

std::optional<Integer> Constants::fold(const Expr& expr) const {
  if (expr.op == Op::Number) return expr.value;
  if (expr.op == Op::Call) return expr.index < definitions_.size() ? definitions_[expr.index] : std::nullopt;
  if (expr.type != Type::Integer || expr.args.empty()) return std::nullopt;
  try {
    return fold_arguments(expr);
  } catch (const LimitReached&) {
    return std::nullopt;
  }
}

bool Constants::fold_list(const Expr& expr, Values& members) const {
  if (expr.op != Op::List && expr.op != Op::Concat) return false;
  for (const ExprPtr& arg : expr.args) {
    if (expr.op == Op::Concat) {
      if (!fold_list(*arg, members)) return false;
      continue;
    }
    std::optional<Integer> member = fold(*arg);
    if (!member) return false;
    members.push_back(std::move(*member));
  }
  return true;
}

std::optional<Integer> Constants::fold_arguments(const Expr& expr) const {
  std::optional<Integer> value = fold(*expr.args[0]);
  if (value && expr.args.size() == 1) return apply(expr.op, *value);
  for (std::size_t i = 1; value && i < expr.args.size(); ++i) {
    const std::optional<Integer> next = fold(*expr.args[i]);
    value = next ? apply(expr.op, *value, *next) : std::nullopt;
    if (value && value->bit_length() > most_bits_) return std::nullopt;
  }
  return value;
}

std::optional<Integer> Constants::apply(Op op, const Integer& n) const {
  if (op == Op::Negate) return -n;
  if (op == Op::Abs) return abs(n);
  if (op == Op::Min || op == Op::Max) return n;
  if (n < 0 || n.bit_length() > most_bits_) return std::nullopt;
  if (op == Op::Isqrt) return isqrt(n);
  if (op == Op::Popcount) return popcount(n);
  if (op == Op::BitLength) return n.bit_length();
  if (op == Op::FloorPhi) return floor_divide(n + isqrt(5 * n * n), 2);
  if (op == Op::Fib && n <= most_bits_) return fibonacci(n);
  return std::nullopt;
}

std::optional<Integer> Constants::apply(Op op, const Integer& a, const Integer& b) const {
  if (std::max(a.bit_length(), b.bit_length()) > most_bits_) return std::nullopt;
  const bool are_natural = a >= 0 && b >= 0;
  if (op == Op::Add) return a + b;
  if (op == Op::Multiply) return a * b;
  if (op == Op::Min) return std::min(a, b);
  if (op == Op::Max) return std::max(a, b);
  if (op == Op::Gcd) return gcd(a, b);
  if (op == Op::Lcm) return a == 0 ? a : abs(floor_divide(a, gcd(a, b)) * b);
  if (op == Op::Remainder && b > 0) return floor_remainder(a, b);
  if (op == Op::FloorDivide && b > 0) return floor_divide(a, b);
  if (op == Op::CeilDivide && b > 0) return ceil_divide(a, b);
  if (op == Op::Power && b >= 0 && !power_exceeds(a, b, most_bits_)) return power(a, b);
  if (op == Op::FloorRoot) return a >= 0 ? isqrt(b * a * a) : -isqrt(b * a * a) - 1;
  if (op == Op::Xor && are_natural) return bit_xor(a, b);
  if (op == Op::BitAnd && are_natural) return bit_and(a, b);
  if (op == Op::BitOr && are_natural) return bit_or(a, b);
  if (op == Op::Ctz && a > 0 && b >= 2) return multiplicity(a, b);
  return std::nullopt;
}

bool Constants::is_huge_power(const Expr& base, const Expr& exponent) const {
  const std::optional<Integer> a = fold(base);
  const std::optional<Integer> b = a ? fold(exponent) : std::nullopt;
  return a && b && power_exceeds(*a, *b, limits::integer_bits);
}

}  // namespace gameproof::language
