#include "evaluator/plain/arithmetic.hpp"

#include <algorithm>
#include <bit>

#include "core/limits.hpp"
#include "evaluator/plain/primes.hpp"

namespace gameproof::evaluator {
namespace {

constexpr Work allocation_work = 60;

/// Schoolbook up to 32 words; GMP's better methods take over from there.
Work product_work(Work a, Work b) {
  const Work shorter = std::min(a, b);
  return std::max(a, b) * (shorter <= 32 ? shorter : 8 * static_cast<Work>(std::bit_width(shorter)));
}

Work operand_work(Op op, Arguments args) {
  Work total = 0;
  for (const Integer& arg : args) total += arg.is_small() ? 0 : allocation_work + words(arg);
  if (total == 0) return args.size();
  if (is_comparison(op) || op == Op::Even || op == Op::Odd) return 10;
  switch (op) {
    case Op::Remainder:
    case Op::FloorDivide:
    case Op::CeilDivide:
    case Op::Divides: return total + 2 * product_work(words(args[0]), words(args[1]));
    case Op::Isqrt:
    case Op::FloorPhi:
    case Op::Digit: return total + 4 * product_work(words(args[0]), words(args[0]));
    case Op::Gcd: return total + 20 * product_work(words(args[0]), words(args[1]));
    case Op::Ctz:
    case Op::IsPower: return total + (args[1] == 2 ? 0 : 2 * product_work(words(args[0]), words(args[0])));
    default: return total;
  }
}

Integer multiply(const Integer& a, const Integer& b, Budget& budget) {
  if (!a.is_small() || !b.is_small()) budget.spend(allocation_work + product_work(words(a), words(b)));
  return a * b;
}

Integer raise(const Integer& base, const Integer& exponent, Budget& budget) {
  if (base.bit_length() > 1 && exponent <= limits::integer_bits) {
    const Work size = std::min<Work>(base.bit_length() * exponent.small(), limits::integer_bits) / 64;
    budget.spend(size == 0 ? 20 : 2 * allocation_work + (base == 2 ? size : product_work(size, size)));
  }
  return power(base, exponent);
}

Integer fibonacci(const Integer& index, Budget& budget) {
  if (index > 2 * limits::integer_bits) {
    throw LimitReached(Limit::Size, "a number would have more than " + std::to_string(limits::integer_bits) + " bits");
  }
  Integer current = 0;
  Integer next = 1;
  for (std::size_t place = index.bit_length(); place-- > 0;) {
    budget.spend(10);
    Integer doubled = multiply(current, next + next - current, budget);
    Integer after = multiply(current, current, budget) + multiply(next, next, budget);
    next = index.bit(place) ? doubled + after : after;
    current = index.bit(place) ? std::move(after) : std::move(doubled);
  }
  return current;
}

/// The digits of the Zeckendorf sum, for 1, 2, 3, 5, ... in that order.
std::vector<std::uint32_t> zeckendorf_digits(Integer n, Budget& budget) {
  const Work step = n.is_small() ? 6 : 2 * (allocation_work + words(n));
  Integer term = 1;
  Integer next = 2;
  std::size_t length = 0;
  for (; term <= n; ++length) {
    budget.spend(step);
    term = std::exchange(next, term + next);
  }
  std::vector<std::uint32_t> digits(length);
  for (std::size_t place = length; place-- > 0;) {
    budget.spend(step);
    next = std::exchange(term, next - term);
    if (term > n) continue;
    digits[place] = 1;
    n -= term;
  }
  return digits;
}

Integer least_fibonacci_term(const Integer& n, Budget& budget) {
  const std::vector<std::uint32_t> digits = zeckendorf_digits(n, budget);
  return fibonacci(std::ranges::find(digits, 1U) - digits.begin() + 2, budget);
}

/// Visits the digits, the last one first. A long number is cut a word's worth of digits at a time.
template <typename Visit>
void for_each_digit(Integer n, const Integer& base, Budget& budget, const Visit& visit) {
  const std::size_t group = n.is_small() ? 1 : std::max<std::size_t>(1, 62 / base.bit_length());
  const Integer divisor = power(base, group);
  while (n.sign() > 0) {
    budget.spend(n.is_small() ? 15 * group : 15 * group + allocation_work + 4 * product_work(words(n), words(divisor)));
    Integer part = floor_remainder(n, divisor);
    n = floor_divide(n, divisor);
    for (std::size_t i = 0; i < group && (n.sign() > 0 || part.sign() > 0); ++i) {
      visit(floor_remainder(part, base));
      part = floor_divide(part, base);
    }
  }
}

Integer digit_at(const Integer& n, const Integer& place, const Integer& base) {
  if (place * (base.bit_length() - 1) >= n.bit_length()) return 0;
  return floor_remainder(floor_divide(n, power(base, place)), base);
}

Integer digit_total(Op op, const Integer& n, const Integer& base, Budget& budget) {
  Integer total;
  for_each_digit(n, base, budget, [&](const Integer& digit) { total += op == Op::DigitSum ? digit : 1; });
  return total;
}

template <typename Combine>
Integer fold(Arguments args, const Combine& combine) {
  Integer result = args[0];
  for (const Integer& arg : args.subspan(1)) result = combine(result, arg);
  return result;
}

bool test(Op op, Arguments args, Budget& budget) {
  const Integer& a = args[0];
  switch (op) {
    case Op::IsPower: return a.sign() > 0 && power(args[1], multiplicity(a, args[1])) == a;
    case Op::Even: return !a.bit(0);
    case Op::Odd: return a.bit(0);
    case Op::IsPrime: return is_prime(a, budget);
    case Op::Equal:
    case Op::Iff: return a == args[1];
    case Op::NotEqual: return a != args[1];
    case Op::Less: return a < args[1];
    case Op::LessEqual: return a <= args[1];
    case Op::Greater: return a > args[1];
    case Op::GreaterEqual: return a >= args[1];
    case Op::Divides: return a.sign() != 0 && floor_remainder(args[1], abs(a)).sign() == 0;
    case Op::InRange: return args[1] <= a && a <= args[2];
    case Op::Not: return a.sign() == 0;
    default: throw InternalFault("the evaluator applied an operator that is not strict");
  }
}

Integer compute(Op op, Arguments args, Budget& budget) {
  const Integer& a = args[0];
  switch (op) {
    case Op::Negate: return -a;
    case Op::Add: return fold(args, [](const Integer& x, const Integer& y) { return x + y; });
    case Op::Multiply: return fold(args, [&](const Integer& x, const Integer& y) { return multiply(x, y, budget); });
    case Op::Remainder: return floor_remainder(a, args[1]);
    case Op::FloorDivide: return floor_divide(a, args[1]);
    case Op::CeilDivide: return ceil_divide(a, args[1]);
    case Op::Power: return raise(a, args[1], budget);
    case Op::Abs: return abs(a);
    case Op::Min: return *std::ranges::min_element(args);
    case Op::Max: return *std::ranges::max_element(args);
    case Op::Isqrt: return isqrt(a);
    case Op::Gcd: return gcd(a, args[1]);
    case Op::Xor: return fold(args, bit_xor);
    case Op::BitAnd: return fold(args, bit_and);
    case Op::BitOr: return fold(args, bit_or);
    case Op::Popcount: return popcount(a);
    case Op::BitLength: return a.bit_length();
    case Op::Ctz: return multiplicity(a, args[1]);
    case Op::Digit: return digit_at(a, args[1], args[2]);
    case Op::DigitSum:
    case Op::DigitCount: return digit_total(op, a, args[1], budget);
    case Op::FloorPhi: return floor_divide(a + isqrt(5 * a * a), 2);
    case Op::Fib: return fibonacci(a, budget);
    case Op::LeastFib: return least_fibonacci_term(a, budget);
    default: return truth(test(op, args, budget));
  }
}

}  // namespace

bool is_strict(Op op) { return (op >= Op::Negate && op <= Op::Not && op != Op::InSet) || op == Op::Iff; }

const char* unmet_requirement(Op op, Arguments args) {
  switch (op) {
    case Op::Remainder:
    case Op::FloorDivide:
    case Op::CeilDivide: return args[1].sign() > 0 ? nullptr : "the divisor must be positive";
    case Op::Power: return args[1].sign() >= 0 ? nullptr : "the exponent must not be negative";
    case Op::Ctz:
    case Op::LeastFib: return args[0].sign() > 0 ? nullptr : "the argument must be at least 1";
    case Op::Isqrt:
    case Op::Xor:
    case Op::BitAnd:
    case Op::BitOr:
    case Op::Popcount:
    case Op::BitLength:
    case Op::Digit:
    case Op::DigitSum:
    case Op::DigitCount:
    case Op::FloorPhi:
    case Op::Fib: return std::ranges::min_element(args)->sign() >= 0 ? nullptr : "an argument must not be negative";
    default: return nullptr;
  }
}

std::optional<Integer> apply(Op op, Arguments args, Budget& budget) {
  if (unmet_requirement(op, args) != nullptr) return std::nullopt;
  const bool is_slow = op == Op::Isqrt || op == Op::FloorPhi || op == Op::Gcd || op == Op::IsPower || op == Op::Digit;
  budget.spend(operand_work(op, args) + (is_slow ? allocation_work : 0));
  return compute(op, args, budget);
}

Integer run_automaton(const DigitAutomaton& automaton, Arguments args, Budget& budget) {
  std::vector<std::vector<std::uint32_t>> rows(args.size());
  std::size_t length = 0;
  for (std::size_t i = 0; i < args.size(); ++i) {
    if (automaton.numeration.is_fibonacci) {
      rows[i] = zeckendorf_digits(args[i], budget);
    } else {
      for_each_digit(args[i], automaton.numeration.base, budget,
                     [&](const Integer& digit) { rows[i].push_back(static_cast<std::uint32_t>(digit.small())); });
    }
    length = std::max(length, rows[i].size());
  }
  const DigitAutomaton::State* state = automaton.states.data();
  std::vector<std::uint32_t> column(args.size());
  for (std::size_t place = length; place-- > 0;) {
    budget.spend(5 + 3 * state->edges.size());
    for (std::size_t i = 0; i < args.size(); ++i) column[i] = place < rows[i].size() ? rows[i][place] : 0;
    const auto edge = std::ranges::find(state->edges, column, &DigitAutomaton::Edge::digits);
    if (edge == state->edges.end()) return 0;
    state = &automaton.states[edge->target];
  }
  return state->output;
}

}  // namespace gameproof::evaluator
