// The forward pass, for strict operators: interval arithmetic.
#include <algorithm>
#include <functional>
#include <numeric>

#include "evaluator/ranges/analysis.hpp"
#include "evaluator/ranges/linear.hpp"

namespace gameproof::evaluator {
namespace {

/// Bounds on powers and Fibonacci numbers are not worked out beyond this many bits.
constexpr int largest_bits = 1 << 13;

Interval verdict(bool surely, bool possibly) { return {surely ? 1 : 0, possibly ? 1 : 0}; }

Bound bits(const Bound& n) { return n.is_finite() ? Bound(Integer(n.value.bit_length())) : n; }

Interval natural_power(const Interval& base, const Interval& exponent, Budget& budget) {
  GAMEPROOF_REQUIRE(base.low >= 0 && exponent.low >= 0);
  const auto raise = [&](const Integer& a, const Integer& b) { return apply(Op::Power, Values{a, b}, budget).value(); };
  const auto cap = [](const Integer& n) {
    return Integer(largest_bits / std::max<std::size_t>(n.bit_length(), 1) + 2);
  };
  Interval result = Interval::from(0);
  if (base.low.sign() > 0) result.low = raise(base.low.value, std::min(exponent.low.value, cap(base.low.value)));
  if (base.high <= 1) {
    result.high = 1;
  } else if (base.high.is_finite() && exponent.high <= cap(base.high.value)) {
    result.high = raise(base.high.value, exponent.high.value);
  }
  return result;
}

Interval enclose_power(const Interval& base, const Interval& exponent, Budget& budget) {
  Interval size = natural_power(abs(base), exponent, budget);
  if (base.low.sign() >= 0 || (exponent.is_point() && !exponent.low.value.bit(0))) return size;
  return exponent.is_point() && base.high.sign() <= 0 ? -size : join(-size, size);
}

Interval enclose_remainder(const Interval& a, const Interval& modulus) {
  if (a.low.sign() >= 0 && a.high < modulus.low) return a;
  if (modulus.is_point()) {
    if (const Interval quotient = floor_divide(a, modulus); quotient.is_point()) return a + -(quotient * modulus);
  }
  const Bound last = modulus.high + -1;
  return {0, a.low.sign() >= 0 ? std::min(a.high, last) : last};
}

Interval enclose_gcd(const Interval& a, const Interval& b) {
  Interval result = {0, std::max(a.high, b.high)};
  for (const Interval* side : {&a, &b}) {
    if (side->low.sign() > 0) result = intersect(result, {1, side->high});
  }
  return result;
}

/// Of absolute values. Unless one of them is 0, it lies between the greater one and their product.
Interval enclose_lcm(const Interval& a, const Interval& b) {
  const bool may_be_zero = a.has(0) || b.has(0);
  return {may_be_zero ? Bound(0) : std::max(a.low, b.low), (a * b).high};
}

/// For an operator that never falls as its first argument rises.
Interval enclose_rising(Op op, const Box& args, Budget& budget) {
  const auto at = [&](const Integer& n) { return apply(op, Values{n, args.back().low.value}, budget).value(); };
  const Interval& a = args[0];
  if (op == Op::Fib && a.high > largest_bits) return Interval::from(at(std::min(a.low.value, Integer(largest_bits))));
  return {a.low.is_finite() ? Bound(at(a.low.value)) : a.low, a.high.is_finite() ? Bound(at(a.high.value)) : a.high};
}

Interval enclose_min(const Interval& a, const Interval& b) {
  return {std::min(a.low, b.low), std::min(a.high, b.high)};
}
Interval enclose_max(const Interval& a, const Interval& b) {
  return {std::max(a.low, b.low), std::max(a.high, b.high)};
}

/// The result is no longer than the longer argument.
Interval enclose_xor(const Interval& a, const Interval& b) {
  const Bound length = bits(std::max(a.high, b.high));
  const Bound all_ones = length <= largest_bits ? Bound(power(2, length.value) - 1) : Bound::infinite(1);
  return {abs(a + -b).low, std::min(a.high + b.high, all_ones)};
}

/// `args` lie where the operator is defined.
Interval enclose_defined(const Expr& expr, const Box& args, Budget& budget) {
  const Interval& a = args[0];
  const Interval& b = args[args.size() > 1 ? 1 : 0];
  const auto fold = [&](const auto& combine) { return std::accumulate(args.begin() + 1, args.end(), a, combine); };
  const auto are_equal = [&] { return expr.args[0] == expr.args[1] || (a.is_point() && a == b); };
  switch (expr.op) {
    case Op::Negate: return -a;
    case Op::Add: return fold(std::plus());
    case Op::Multiply: return squared_term(expr) ? abs(a) * abs(a) : fold(std::multiplies());
    case Op::Remainder: return enclose_remainder(a, b);
    case Op::FloorDivide: return floor_divide(a, b);
    case Op::CeilDivide: return ceil_divide(a, b);
    case Op::Power: return enclose_power(a, b, budget);
    case Op::Abs: return abs(a);
    case Op::Min: return fold(enclose_min);
    case Op::Max: return fold(enclose_max);
    case Op::Gcd: return enclose_gcd(abs(a), abs(b));
    case Op::Lcm: return enclose_lcm(abs(a), abs(b));
    case Op::Xor: return fold(enclose_xor);
    case Op::BitAnd: return {0, fold(enclose_min).high};
    case Op::BitOr: return {fold(enclose_max).low, fold(enclose_xor).high};
    case Op::Popcount: return {a.low.sign(), bits(a.high)};
    case Op::Ctz: return {0, bits(a.high) + -1};
    case Op::Digit: return {0, b.low >= bits(a.high) ? Bound(0) : args[2].low + -1};
    case Op::DigitSum:
    case Op::LeastFib: return {a.low.sign(), a.high};
    case Op::Isqrt:
    case Op::BitLength:
    case Op::DigitCount:
    case Op::FloorPhi:
    case Op::FloorRoot:
    case Op::Fib: return enclose_rising(expr.op, args, budget);
    case Op::Equal:
    case Op::Iff: return verdict(are_equal(), !intersect(a, b).is_empty());
    case Op::NotEqual: return verdict(intersect(a, b).is_empty(), !are_equal());
    case Op::Less: return verdict(a.high < b.low, a.low < b.high);
    case Op::LessEqual: return verdict(a.high <= b.low, a.low <= b.high);
    case Op::Greater: return verdict(a.low > b.high, a.high > b.low);
    case Op::GreaterEqual: return verdict(a.low >= b.high, a.high >= b.low);
    case Op::InRange:
      return verdict(b.high <= a.low && a.high <= args[2].low, b.low <= a.high && a.low <= args[2].high);
    case Op::IsPrime: return verdict(false, a.high >= 2);
    case Op::IsPower: return verdict(false, a.high >= 1);
    case Op::Divides: return verdict(false, b.has(0) || abs(a).low <= abs(b).high);
    case Op::Even:
    case Op::Odd:
    case Op::Not: return {0, 1};
    case GAMEPROOF_NOT_STRICT: break;
  }
  throw InternalFault("the evaluator enclosed an operator that is not strict");
}

/// Whether the exact value is cheap, and sure to be found.
bool is_tame(Op op, const Box& args) {
  if (op == Op::Power) return args[1].low.value * args[0].low.value.bit_length() <= 8 * largest_bits;
  if (op == Op::Fib) return args[0].low <= largest_bits;
  return op != Op::IsPrime || args[0].low.value.is_small();
}

}  // namespace

Estimate enclose(const Expr& expr, Box& args, Budget& budget) {
  const Requirement requirement = requirement_of(expr.op);
  bool may_be_undefined = false;
  for (std::size_t place = 0; place < args.size(); ++place) {
    const Bound least = requirement.applies_to(place) ? requirement.least : Bound::infinite(-1);
    if (args[place].high < least) return {Interval::of(expr.type), true};
    may_be_undefined = may_be_undefined || args[place].low < least;
    args[place].low = std::max(args[place].low, least);
    const Work size = words(args[place].low.value) + words(args[place].high.value);
    if (size <= 2) continue;
    budget.spend(150 + size * (expr.op == Op::Add ? 1 : std::min<Work>(size, 100)));
    budget.spend(surcharge(args[place].low.value) + surcharge(args[place].high.value));
  }
  if (!std::ranges::all_of(args, &Interval::is_point) || !is_tame(expr.op, args)) {
    return {enclose_defined(expr, args, budget), may_be_undefined};
  }
  Values values;
  values.reserve(args.size());
  for (const Interval& arg : args) values.push_back(arg.low.value);
  return {Interval::point(apply(expr.op, values, budget).value()), may_be_undefined};
}

}  // namespace gameproof::evaluator
