#include "automata/logic/fold.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

#include "automata/machine/numeration.hpp"

namespace gameproof::automata {
namespace {

bool is_prime(const Integer& n, Budget& budget) {
  if (n < 2) return false;
  if (n.bit_length() > 40) throw Unsupported("`is_prime` is outside the logic of automata");
  for (std::int64_t divisor = 2; divisor * divisor <= n.small(); ++divisor) {
    budget.spend(10);
    if (n.small() % divisor == 0) return false;
  }
  return true;
}

Integer fibonacci_number(const Integer& index, Budget& budget) {
  Integer current = 0;
  Integer next = 1;
  for (Integer i = 0; i < index; i += 1) {
    budget.spend(arithmetic_work(next));
    current = std::exchange(next, current + next);
  }
  return current;
}

Integer least_fibonacci_term(const Integer& n, Budget& budget) {
  const Digits digits = digits_of(n, fibonacci, budget);
  return fibonacci_number(std::find(digits.rbegin(), digits.rend(), 1) - digits.rbegin() + 2, budget);
}

/// Least significant first, in a base of any size.
Values places(Integer n, const Integer& base, Budget& budget) {
  Values digits;
  for (; n > 0; n = floor_divide(n, base)) {
    budget.spend(4 * arithmetic_work(n));
    digits.push_back(floor_remainder(n, base));
  }
  return digits;
}

Integer digit_sum(const Integer& n, const Integer& base, Budget& budget) {
  const Values digits = places(n, base, budget);
  return std::accumulate(digits.begin(), digits.end(), Integer(0));
}

Integer digit(const Values& args, Budget& budget) {
  const Values digits = places(args[0], args[2], budget);
  return args[1] < digits.size() ? digits[args[1].small()] : 0;
}

/// Small arguments can make a result of a million digits, whose price also bounds the memory that a table of them
/// takes.
Integer paid_for(Integer result, Budget& budget) {
  if (!result.is_small()) budget.spend(8 * result.bit_length());
  return result;
}

bool is_defined(Op op, const Values& args) {
  switch (op) {
    case Op::Remainder:
    case Op::FloorDivide:
    case Op::CeilDivide: return args[1] > 0;
    case Op::Power: return args[1] >= 0;
    case Op::Ctz:
    case Op::LeastFib: return args[0] > 0;
    case Op::Multiply:
    case Op::Gcd:
    case Op::IsPower:
    case Op::IsPrime: return true;
    default: return std::ranges::all_of(args, [](const Integer& arg) { return arg >= 0; });
  }
}

}  // namespace

std::optional<Integer> fold(Op op, const Values& args, Budget& budget) {
  if (!is_defined(op, args)) return std::nullopt;
  const Integer& n = args[0];
  budget.spend(8 * arithmetic_work(n));
  switch (op) {
    case Op::Multiply: return paid_for(n * args[1], budget);
    case Op::Remainder: return floor_remainder(n, args[1]);
    case Op::FloorDivide: return floor_divide(n, args[1]);
    case Op::CeilDivide: return ceil_divide(n, args[1]);
    case Op::Power: return paid_for(power(n, args[1]), budget);
    case Op::Isqrt: return isqrt(n);
    case Op::Gcd: return gcd(n, args[1]);
    case Op::Xor: return bit_xor(n, args[1]);
    case Op::BitAnd: return bit_and(n, args[1]);
    case Op::BitOr: return bit_or(n, args[1]);
    case Op::Popcount: return popcount(n);
    case Op::BitLength: return n.bit_length();
    case Op::Ctz: return multiplicity(n, args[1]);
    case Op::Digit: return digit(args, budget);
    case Op::DigitSum: return digit_sum(n, args[1], budget);
    case Op::DigitCount: return places(n, args[1], budget).size();
    case Op::IsPower: return digit_sum(n, args[1], budget) == 1 ? 1 : 0;
    case Op::FloorPhi: return paid_for(floor_divide(n + isqrt(5 * n * n), 2), budget);
    case Op::Fib: return fibonacci_number(n, budget);
    case Op::LeastFib: return least_fibonacci_term(n, budget);
    case Op::IsPrime: return is_prime(n, budget) ? 1 : 0;
    default: throw InternalFault("the automata folded an operator that is no function of integers");
  }
}

}  // namespace gameproof::automata
