#include "automata/logic/fold.hpp"

#include <algorithm>
#include <numeric>

#include "automata/logic/roots.hpp"
#include "automata/machine/numeration.hpp"

namespace gameproof::automata {
namespace {

bool is_prime(const Integer& n, Budget& budget) {
  if (n < 2) return false;
  constexpr std::size_t longest_tried = 40;
  if (n.bit_length() > longest_tried) throw Unsupported("`is_prime` is outside the logic of automata");
  for (std::int64_t divisor = 2; divisor * divisor <= n.small(); ++divisor) {
    budget.spend(10);
    if (n.small() % divisor == 0) return false;
  }
  return true;
}

Integer least_fibonacci_term(const Integer& n, Budget& budget) {
  const Digits digits = digits_of(n, fibonacci, budget);
  return fibonacci_pair(std::find(digits.rbegin(), digits.rend(), 1) - digits.rbegin() + 2, budget).current;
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

Integer sum_of(const Values& terms) { return std::accumulate(terms.begin(), terms.end(), Integer(0)); }

Integer digit_at(const Values& digits, const Integer& place) {
  return place < digits.size() ? digits[place.small()] : 0;
}

Integer least_common_multiple(const Integer& a, const Integer& b) {
  return a == 0 ? a : abs(floor_divide(a, gcd(a, b)) * b);
}

/// Small arguments can make a result of a million digits, whose price also bounds the memory that a table of them
/// takes.
Integer paid_for(Integer result, Budget& budget) {
  if (!result.is_small()) budget.spend(8 * result.bit_length());
  return result;
}

}  // namespace

std::optional<Integer> fold(Op op, const Values& args, Budget& budget) {
  const Integer& n = args[0];
  const bool are_natural = std::ranges::min(args) >= 0;
  const std::optional<Integer> none;
  budget.spend(8 * arithmetic_work(n));
  switch (op) {
    case Op::Multiply: return paid_for(n * args[1], budget);
    case Op::Remainder: return args[1] > 0 ? floor_remainder(n, args[1]) : none;
    case Op::FloorDivide: return args[1] > 0 ? floor_divide(n, args[1]) : none;
    case Op::CeilDivide: return args[1] > 0 ? ceil_divide(n, args[1]) : none;
    case Op::Power: return args[1] >= 0 ? paid_for(power(n, args[1]), budget) : none;
    case Op::Isqrt: return are_natural ? isqrt(n) : none;
    case Op::Gcd: return gcd(n, args[1]);
    case Op::Lcm: return paid_for(least_common_multiple(n, args[1]), budget);
    case Op::Xor: return are_natural ? bit_xor(n, args[1]) : none;
    case Op::BitAnd: return are_natural ? bit_and(n, args[1]) : none;
    case Op::BitOr: return are_natural ? bit_or(n, args[1]) : none;
    case Op::Popcount: return are_natural ? popcount(n) : none;
    case Op::BitLength: return are_natural ? n.bit_length() : none;
    case Op::Ctz: return n > 0 ? multiplicity(n, args[1]) : none;
    case Op::Digit: return are_natural ? digit_at(places(n, args[2], budget), args[1]) : none;
    case Op::DigitSum: return are_natural ? sum_of(places(n, args[1], budget)) : none;
    case Op::DigitCount: return are_natural ? places(n, args[1], budget).size() : none;
    case Op::IsPower: return sum_of(places(n, args[1], budget)) == 1 ? 1 : 0;
    case Op::FloorPhi: return are_natural ? paid_for(floor_phi_of(n), budget) : none;
    case Op::FloorRoot: return paid_for(floor_root_of(n, args[1]), budget);
    case Op::Fib: return are_natural ? paid_for(fibonacci_pair(n, budget).current, budget) : none;
    case Op::LeastFib: return n > 0 ? least_fibonacci_term(n, budget) : none;
    case Op::IsPrime: return is_prime(n, budget) ? 1 : 0;
    // These are never folded. A built-in that is listed here, and goes to folded() in operators.cpp, is outside the
    // logic.
    case Op::Negate:
    case Op::Add:
    case Op::Abs:
    case Op::Min:
    case Op::Max:
    case Op::Even:
    case Op::Odd:
    case Op::Equal:
    case Op::NotEqual:
    case Op::Less:
    case Op::LessEqual:
    case Op::Greater:
    case Op::GreaterEqual:
    case Op::Divides:
    case Op::InRange:
    case Op::Number:
    case Op::Truth:
    case Op::Variable:
    case Op::Call:
    case Op::InSet:
    case Op::Not:
    case Op::And:
    case Op::Or:
    case Op::Implies:
    case Op::Iff:
    case Op::If:
    case Op::Irrational:
    case Op::Let:
    case Op::Forall:
    case Op::Exists:
    case Op::Count:
    case Op::Sum:
    case Op::Tuple:
    case Op::Heaps:
    case GAMEPROOF_VALUE_QUERIES:
    case Op::Position:
    case Op::Legal:
    case GAMEPROOF_LIST_OPERATORS: break;
  }
  throw Unsupported("`" + std::string(operator_of(op).name) + "` is outside the logic of automata");
}

}  // namespace gameproof::automata
