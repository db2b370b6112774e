// Each node gets its own value x + y * sqrt(c), with fractions x and y, and the floor is found by bisection. So nothing
// is multiplied out and no root is taken, as lowering and the engines do.
#include "differential/naive_reals.hpp"

#include <algorithm>

#include "differential/naive.hpp"
#include "language/roots.hpp"

namespace gameproof::differential {
namespace {

constexpr int greatest_radicand = 1'000'000;
constexpr int greatest_exponent = 100;
constexpr std::size_t most_bits = 2000;

/// (plain + roots * sqrt(radicand)) / below, where `below` is positive and the radicand has no square factor.
struct Real {
  Integer plain;
  Integer roots = 0;
  Integer below = 1;
  Integer radicand = 1;  // Also 1 where there are no roots.
};

Real operator+(const Real& x, const Real& y) {
  return {x.plain * y.below + y.plain * x.below, x.roots * y.below + y.roots * x.below, x.below * y.below,
          std::max(x.radicand, y.radicand)};
}

Real operator*(const Real& x, const Real& y) {
  const Integer radicand = std::max(x.radicand, y.radicand);
  return {x.plain * y.plain + x.roots * y.roots * radicand, x.plain * y.roots + x.roots * y.plain, x.below * y.below,
          radicand};
}

int sign(const Real& x) { return (x.plain * abs(x.plain) + x.roots * abs(x.roots) * x.radicand).sign(); }

Real square_root(Integer n) {
  if (n > greatest_radicand) throw Naive::GivesUp();
  Integer outside = 1;
  for (int factor = 2; factor * factor <= n; ++factor) {
    for (; floor_remainder(n, factor * factor) == 0; outside *= factor) n = floor_divide(n, factor * factor);
  }
  return n <= 1 ? Real{outside * n} : Real{0, outside, 1, n};
}

std::optional<Real> quotient(const Real& x, const Real& y) {
  if (sign(y) <= 0) return std::nullopt;
  const Real conjugate = {y.plain, -y.roots, 1, y.radicand};
  const Real whole = y * conjugate;
  return x * conjugate * Real{whole.plain.sign() * whole.below, 0, abs(whole.plain)};
}

std::optional<Real> real(const Expr& expr, const IntegerValue& value) {
  if (!language::is_real(expr)) return Real{value(expr)};
  std::vector<Real> args;
  for (const ExprPtr& arg : expr.args) {
    const std::optional<Real> part = real(*arg, value);
    if (!part) return std::nullopt;
    if (magnitude({part->plain, part->roots, part->below}).bit_length() > most_bits) throw Naive::GivesUp();
    args.push_back(*part);
  }
  if (expr.op == Op::Negate) return Real{-1} * args[0];
  if (language::is_exact_quotient(expr)) return quotient(args[0], args[1]);
  if (expr.op == Op::Irrational) return args.empty() ? Real{1, 1, 2, 5} : square_root(args[0].plain);
  if (expr.op == Op::Power) {
    if (args[1].plain > greatest_exponent) throw Naive::GivesUp();
    args = std::vector(args[1].plain.small(), args[0]);
  }
  Real result = {expr.op == Op::Add ? 0 : 1};
  for (const Real& arg : args) result = expr.op == Op::Add ? result + arg : result * arg;
  return result;
}

Integer floor_of(const Real& x) {
  Integer high = abs(x.plain) + abs(x.roots) * x.radicand + 1;
  Integer low = -high;
  while (low + 1 < high) {
    const Integer middle = floor_divide(low + high, 2);
    (sign(x + Real{-middle}) >= 0 ? low : high) = middle;
  }
  return low;
}

}  // namespace

std::optional<Integer> round_naively(const Expr& rounding, const IntegerValue& value) {
  const std::optional<Real> dividend = real(*rounding.args[0], value);
  const std::optional<Real> x = dividend ? quotient(*dividend, {value(*rounding.args[1])}) : std::nullopt;
  if (!x) return std::nullopt;
  const Integer floor = floor_of(*x);
  const bool is_whole = sign(*x + Real{-floor}) == 0;
  return rounding.op == Op::FloorDivide || is_whole ? floor : floor + 1;
}

}  // namespace gameproof::differential
