// The backward pass, for strict operators. `args` holds the ranges of the operator's arguments.
// An operator that is not known here narrows nothing, which is always safe.
#include <algorithm>

#include "evaluator/arithmetic/primes.hpp"
#include "evaluator/ranges/analysis.hpp"
#include "evaluator/ranges/linear.hpp"
#include "evaluator/ranges/real_sum.hpp"

namespace gameproof::evaluator {
namespace {

constexpr std::size_t most_factors = 8;
constexpr int too_few_to_factor = 16;  // So many candidates for a divisor are sooner tried.
const Interval nothing = {1, 0};

/// Moves the ends of `range` inwards to numbers whose remainder lies in `residues`.
Interval trim_to_residues(Interval range, const Integer& modulus, const Interval& residues) {
  if (range.low.is_finite()) {
    const Integer residue = floor_remainder(range.low.value, modulus);
    if (!residues.has(residue)) range.low.value += floor_remainder(residues.low.value - residue, modulus);
  }
  if (range.high.is_finite()) {
    const Integer residue = floor_remainder(range.high.value, modulus);
    if (!residues.has(residue)) range.high.value -= floor_remainder(residue - residues.high.value, modulus);
  }
  return range;
}

Interval trim_to_powers(Interval range, const Integer& base, Budget& budget) {
  const auto length = [&](const Integer& n) { return apply(Op::DigitCount, Values{n, base}, budget).value(); };
  range.low = range.low <= 1 ? Integer(1) : power(base, length(range.low.value - 1));
  if (range.high.is_finite()) range.high = power(base, length(range.high.value) - 1);
  return range;
}

/// The numbers, not negative, whose squares lie in `squares`.
Interval roots(const Interval& squares) {
  if (squares.high.sign() < 0) return nothing;
  return {squares.low.sign() > 0 ? isqrt(squares.low.value - 1) + 1 : 0,
          squares.high.is_finite() ? Bound(isqrt(squares.high.value)) : squares.high};
}

/// The numbers that some number in `other` multiplies into `product`.
Interval cofactors(const Interval& product, const Interval& other) {
  if (other.has(0) && product.has(0)) return {};
  if (other.high.sign() <= 0 && other.low.sign() < 0) return cofactors(-product, -other);
  if (other.low.sign() < 0) return {-abs(product).high, abs(product).high};
  const Interval divisor = intersect(other, Interval::from(1));
  if (divisor.is_empty()) return nothing;
  return {ceil_divide(product, divisor).low, floor_divide(product, divisor).high};
}

}  // namespace

/// Narrowing is right without the divisors, so it leaves its caller some of the work to go on with.
bool Analysis::factor(const Integer& n) {
  if (factored_ == n) return true;
  const Work allowed = context_.budget->remaining() / 4 * 3;
  const auto failed = too_little_work_.find(n);
  if (failed != too_little_work_.end() && allowed <= failed->second) return false;
  const bool is_done =
      within_share(context_.budget, allowed, [&] { divisors_ = divisors(n, *context_.budget); }).has_value();
  if (is_done) {
    factored_ = n;
  } else {
    too_little_work_[n] = allowed;
  }
  return is_done;
}

Interval Analysis::divisors_within(const Interval& range, const Interval& multiple) {
  if (multiple.has(0)) return range;
  const Interval size = abs(multiple);
  Interval within = intersect(range, {1, size.high});
  if (!size.is_point() || within.is_empty() || within.high <= within.low + too_few_to_factor) return within;
  if (!factor(size.low.value) || !divisors_) return within;
  const auto first = std::ranges::lower_bound(*divisors_, within.low.value);
  const auto end = std::ranges::upper_bound(*divisors_, within.high.value);
  return first == end ? nothing : Interval{*first, *(end - 1)};
}

bool Analysis::confine_magnitude(const ExprPtr& expr, const Interval& range, const Interval& wanted, Box& box) {
  if (wanted.is_empty()) return false;
  const Interval above = intersect(range, wanted);
  const Interval below = intersect(range, -wanted);
  return confine(expr, above.is_empty() ? below : below.is_empty() ? above : join(above, below), box);
}

bool Analysis::confine_predicate(const Expr& expr, bool value, const Box& args, Box& box) {
  const ExprPtr& first = expr.args[0];
  if (expr.op == Op::Even || expr.op == Op::Odd) {
    return confine(first, trim_to_residues(args[0], 2, Interval::point(truth(value == (expr.op == Op::Odd)))), box);
  }
  if (expr.op == Op::InRange && !value) {
    if (args[0].low >= args[1].high) return confine_comparison(Op::Greater, first, expr.args[2], box);
    return args[0].high > args[2].low || confine_comparison(Op::Less, first, expr.args[1], box);
  }
  if (!value) return true;
  if (expr.op == Op::InRange) {
    return confine_comparison(Op::GreaterEqual, first, expr.args[1], box) &&
           confine_comparison(Op::LessEqual, first, expr.args[2], box);
  }
  if (expr.op == Op::IsPrime) return confine(first, Interval::from(2), box);
  if (expr.op == Op::IsPower) return confine(first, trim_to_powers(args[0], args[1].low.value, *context_.budget), box);
  if (expr.op != Op::Divides) return true;
  const Interval size = intersect(abs(args[0]), Interval::from(1));
  if (size.is_empty() || !confine_magnitude(first, args[0], divisors_within(size, args[1]), box)) return false;
  return !size.is_point() || confine(expr.args[1], trim_to_residues(args[1], size.low.value, {0, 0}), box);
}

bool Analysis::confine_arithmetic(const Expr& expr, const Interval& wanted, const Box& args, Box& box) {
  const Op op = expr.op;
  const ExprPtr& first = expr.args[0];
  if (op == Op::Negate) return confine(first, -wanted, box);
  if (op == Op::Add) return confine_sum(expr, wanted, args, box);
  if (op == Op::Multiply && squared_term(expr)) return confine_magnitude(first, args[0], roots(wanted), box);
  if (op == Op::Multiply) return confine_product(expr, wanted, args, box);
  if (op == Op::Power) return confine_power(expr, wanted, args, box);
  if (op == Op::Remainder) return confine_remainder(expr, wanted, args, box);
  if (op == Op::Abs) return confine_magnitude(first, args[0], wanted, box);
  if (op == Op::Min || op == Op::Max) return confine_extreme(expr, wanted, args, box);
  if (op == Op::Isqrt) return confine(first, wanted * wanted + Interval{0, wanted.high + wanted.high}, box);
  if (op == Op::FloorRoot) {  // The root lies between two whole numbers.
    const Integer root = isqrt(expr.args[1]->value);
    const Interval products = wanted + Interval{0, 1};
    return confine(first, floor_divide(products, Interval{root, root + 1}), box);
  }
  if (op == Op::FloorDivide) return confine(first, wanted * args[1] + Interval{0, args[1].high + -1}, box);
  if (op == Op::CeilDivide) return confine(first, wanted * args[1] + Interval{-args[1].high + 1, 0}, box);
  if (op == Op::Fib && wanted.high.is_finite()) {  // fib(i) >= 2 ^ ((i - 2) / 2)
    return confine(first, Interval::up_to(Integer(2 * wanted.high.value.bit_length() + 2)), box);
  }
  return true;
}

bool Analysis::confine_remainder(const Expr& expr, const Interval& wanted, const Box& args, Box& box) {
  // Without a positive divisor `wanted` may reach outside the remainders.
  if (args[1].high.sign() <= 0) return false;
  const Interval moduli = intersect(args[1], Interval::from(wanted.low + 1));
  if (moduli.is_empty() || !confine(expr.args[1], divisors_within(moduli, args[0] + -wanted), box)) return false;
  return !args[1].is_point() || confine(expr.args[0], trim_to_residues(args[0], args[1].low.value, wanted), box);
}

bool Analysis::confine_sum(const Expr& expr, const Interval& wanted, const Box& args, Box& box) {
  if (const std::optional<RealSum> sum = RealSum::of(expr); sum && !sum->confine(wanted, box, *this)) return false;
  Box after(args.size(), Interval::point(0));
  for (std::size_t i = args.size() - 1; i-- > 0;) after[i] = after[i + 1] + args[i + 1];
  Interval left = wanted;
  for (std::size_t i = 0; i < args.size(); ++i) {
    const Interval allowed = left + -after[i];
    if (!allowed.covers(args[i]) && !confine(expr.args[i], allowed, box)) return false;
    left = left + -args[i];
  }
  return true;
}

bool Analysis::confine_product(const Expr& expr, const Interval& wanted, const Box& args, Box& box) {
  if (args.size() > most_factors) return true;
  for (std::size_t i = 0; i < args.size(); ++i) {
    if (args[i].is_point()) continue;
    Interval others = Interval::point(1);
    for (std::size_t j = 0; j < args.size(); ++j) others = j == i ? others : others * args[j];
    if (!confine(expr.args[i], cofactors(wanted, others), box)) return false;
    if (others.is_point() || !wanted.is_point() || wanted.has(0)) continue;
    const Interval size = divisors_within(intersect(abs(args[i]), Interval::from(1)), wanted);
    if (!confine_magnitude(expr.args[i], args[i], size, box)) return false;
  }
  return true;
}

/// By lengths alone: 2 ^ ((bit_length(base) - 1) * exponent) <= base ^ exponent <= 2 ^ (bit_length(base) * exponent).
bool Analysis::confine_power(const Expr& expr, const Interval& wanted, const Box& args, Box& box) {
  const Interval& base = args[0];
  if (args[1] == Interval::point(2)) return confine_magnitude(expr.args[0], base, roots(wanted), box);
  if (base.low < 2) return true;
  if (wanted.high < 1) return false;
  Interval exponents = Interval::from(0);
  if (wanted.high.is_finite()) {
    exponents.high = Integer((wanted.high.value.bit_length() - 1) / (base.low.value.bit_length() - 1));
  }
  if (wanted.low.sign() > 0 && base.high.is_finite()) {
    exponents.low = Integer((wanted.low.value.bit_length() - 1) / (base.high.value - 1).bit_length());
  }
  return confine(expr.args[1], exponents, box);
}

bool Analysis::confine_extreme(const Expr& expr, const Interval& wanted, const Box& args, Box& box) {
  const Interval for_all = expr.op == Op::Min ? Interval::from(wanted.low) : Interval::up_to(wanted.high);
  const auto can_attain = [&](const Interval& range) { return !intersect(range, wanted).is_empty(); };
  const bool has_choice = std::ranges::count_if(args, can_attain) > 1;
  for (std::size_t i = 0; i < args.size(); ++i) {
    if (!confine(expr.args[i], !has_choice && can_attain(args[i]) ? wanted : for_all, box)) return false;
  }
  return true;
}

}  // namespace gameproof::evaluator
