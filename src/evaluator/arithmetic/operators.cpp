#include "evaluator/arithmetic/operators.hpp"

#include <algorithm>
#include <bit>

#include "core/limits.hpp"
#include "evaluator/arithmetic/primes.hpp"

namespace gameproof::evaluator {
namespace {

constexpr Work allocation_work = 60;
constexpr Work short_power = 128;  // Words. The squarings for a power of 2 cost little up to here.

constexpr Requirement positive_divisor = {1, 2, 1, "the divisor must be positive"};
constexpr Requirement natural_exponent = {1, 2, 0, "the exponent must not be negative"};
constexpr Requirement positive_argument = {0, 1, 1, "the argument must be at least 1"};
constexpr Requirement natural_arguments = {0, any_number, 0, "an argument must not be negative"};

/// How the work grows with long operands. Linear also serves where the computation spends its own work as it goes.
enum class Cost : std::uint8_t { Comparison, Linear, Division, Root, Gcd, Valuation };

struct Traits {
  Role role;
  Cost cost = Cost::Linear;
  Requirement requirement = {};
};

[[gnu::always_inline]] inline Traits traits_of(Op op) {
  switch (op) {
    case Op::Negate:
    case Op::Add:
    case Op::Multiply:
    case Op::Abs:
    case Op::Min:
    case Op::Max:
    case Op::IsPrime:
    case Op::InRange:
    case Op::Not:
    case Op::Iff: return {Role::Strict, Cost::Linear};
    case Op::Remainder:
    case Op::FloorDivide:
    case Op::CeilDivide: return {Role::Strict, Cost::Division, positive_divisor};
    case Op::Divides: return {Role::Strict, Cost::Division};
    case Op::Power: return {Role::Strict, Cost::Linear, natural_exponent};
    case Op::Gcd:
    case Op::Lcm: return {Role::Strict, Cost::Gcd};
    case Op::Isqrt:
    case Op::FloorPhi:
    case Op::Digit: return {Role::Strict, Cost::Root, natural_arguments};
    case Op::FloorRoot: return {Role::Strict, Cost::Root};
    case Op::Xor:
    case Op::BitAnd:
    case Op::BitOr:
    case Op::Popcount:
    case Op::BitLength:
    case Op::DigitSum:
    case Op::DigitCount:
    case Op::Fib: return {Role::Strict, Cost::Linear, natural_arguments};
    case Op::LeastFib: return {Role::Strict, Cost::Linear, positive_argument};
    case Op::Ctz: return {Role::Strict, Cost::Valuation, positive_argument};
    case Op::IsPower: return {Role::Strict, Cost::Valuation};
    case Op::Even:
    case Op::Odd:
    case Op::Equal:
    case Op::NotEqual:
    case Op::Less:
    case Op::LessEqual:
    case Op::Greater:
    case Op::GreaterEqual: return {Role::Strict, Cost::Comparison};
    case Op::Number:
    case Op::Truth: return {Role::Literal};
    case Op::Variable: return {Role::Variable};
    case Op::Call: return {Role::Call};
    case Op::InSet: return {Role::Set};
    case Op::And:
    case Op::Or:
    case Op::Implies: return {Role::Connective};
    case Op::If: return {Role::Choice};
    case Op::Forall:
    case Op::Exists:
    case Op::Count:
    case Op::Sum:
    case Op::Collect: return {Role::Quantifier};
    case GAMEPROOF_LIST_FUNCTIONS: return {Role::ListFunction};
    case Op::ForallIn:
    case Op::ExistsIn:
    case Op::CountIn:
    case Op::SumIn:
    case Op::CollectIn: return {Role::Fold};
    case Op::Tuple:
    case Op::HeapList:
    case Op::Heaps: return {Role::Target};
    case GAMEPROOF_VALUE_QUERIES:
    case Op::Position:
    case Op::Legal: return {Role::Query};
    case Op::Irrational:
    case Op::Let: break;
  }
  throw InternalFault("the evaluator met an expression that was not lowered");
}

/// Schoolbook up to 32 words; GMP's better methods take over from there.
Work product_work(Work a, Work b) {
  const Work shorter = std::min(a, b);
  return std::max(a, b) * (shorter <= 32 ? shorter : 8 * static_cast<Work>(std::bit_width(shorter)));
}

Work operand_work(Cost cost, Arguments args) {
  Work reading = 0;
  for (const Integer& arg : args) reading += arg.is_small() ? 0 : allocation_work + words(arg) + surcharge(arg) / 2;
  if (reading == 0) return args.size() + (cost == Cost::Root || cost == Cost::Gcd ? allocation_work : 0);
  const Work first = words(args[0]);
  switch (cost) {
    case Cost::Comparison: return 10 + surcharge(args.back()) / 2;
    case Cost::Linear: break;
    case Cost::Division: return reading + 2 * product_work(first, words(args[1]));
    case Cost::Root: return reading + allocation_work + 4 * product_work(first, first);
    case Cost::Gcd: return reading + allocation_work + 20 * product_work(first, words(args[1]));
    case Cost::Valuation: return reading + (args[1] == 2 ? 0 : 2 * product_work(first, first));
  }
  return reading;
}

Integer multiply(const Integer& a, const Integer& b, Budget& budget) {
  if (!a.is_small() || !b.is_small()) budget.spend(allocation_work + product_work(words(a), words(b)));
  return a * b;
}

Integer least_common_multiple(const Integer& a, const Integer& b, Budget& budget) {
  if (a.sign() == 0 || b.sign() == 0) return 0;
  return multiply(floor_divide(abs(a), gcd(a, b)), abs(b), budget);
}

Integer raise(const Integer& base, const Integer& exponent, Budget& budget) {
  if (base.bit_length() > 1 && exponent <= limits::integer_bits) {
    const Work size = std::min<Work>(base.bit_length() * exponent.small(), limits::integer_bits) / 64;
    budget.spend(
        size == 0 ? 20 : 2 * allocation_work + (base == 2 && size <= short_power ? size : product_work(size, size)));
  }
  return power(base, exponent);
}

/// By fast doubling.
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

/// The greedy digits for the places 1, p + 1, ... of a recurrence, in that order.
std::vector<std::uint32_t> greedy_digits(Integer n, const Integer& p, const Integer& q, Budget& budget) {
  const Work step = n.is_small() ? 6 : 2 * (allocation_work + words(n));
  const bool has_factors = p != 1;  // Zeckendorf's digits need no product or quotient.
  Integer term = 1;
  Integer next = p + 1;
  std::size_t length = 0;
  for (; term <= n; ++length) {
    budget.spend(has_factors ? 3 * step : step);
    term = std::exchange(next, has_factors ? p * next + q * term : next + term);
  }
  std::vector<std::uint32_t> digits(length);
  for (std::size_t place = length; place-- > 0;) {
    budget.spend(has_factors ? 5 * step : step);
    next = std::exchange(term, has_factors ? floor_divide(q.sign() * (next - p * term), abs(q)) : next - term);
    if (term > n) continue;
    digits[place] = has_factors ? static_cast<std::uint32_t>(floor_divide(n, term).small()) : 1;
    n -= has_factors ? term * digits[place] : term;
  }
  return digits;
}

Integer least_fibonacci_term(const Integer& n, Budget& budget) {
  const std::vector<std::uint32_t> digits = greedy_digits(n, 1, 1, budget);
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

bool is_power(const Integer& n, const Integer& base, Budget& budget) {
  budget.spend(allocation_work);
  return n.sign() > 0 && power(base, multiplicity(n, base)) == n;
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
    case Op::Lcm: return least_common_multiple(a, args[1], budget);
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
    case Op::FloorRoot: return a >= 0 ? isqrt(args[1] * a * a) : -isqrt(args[1] * a * a) - 1;
    case Op::Fib: return fibonacci(a, budget);
    case Op::LeastFib: return least_fibonacci_term(a, budget);
    case Op::IsPower: return truth(is_power(a, args[1], budget));
    case Op::Even: return truth(!a.bit(0));
    case Op::Odd: return truth(a.bit(0));
    case Op::IsPrime: return truth(is_prime(a, budget));
    case Op::Equal:
    case Op::Iff: return truth(a == args[1]);
    case Op::NotEqual: return truth(a != args[1]);
    case Op::Less: return truth(a < args[1]);
    case Op::LessEqual: return truth(a <= args[1]);
    case Op::Greater: return truth(a > args[1]);
    case Op::GreaterEqual: return truth(a >= args[1]);
    case Op::Divides: return truth(a.sign() != 0 && floor_remainder(args[1], abs(a)).sign() == 0);
    case Op::InRange: return truth(args[1] <= a && a <= args[2]);
    case Op::Not: return truth(a.sign() == 0);
    case GAMEPROOF_NOT_STRICT: break;
  }
  throw InternalFault("the evaluator applied an operator that is not strict");
}

}  // namespace

Role role_of(Op op) { return traits_of(op).role; }
Requirement requirement_of(Op op) { return traits_of(op).requirement; }

std::optional<Integer> apply(Op op, Arguments args, Budget& budget) {
  const Traits traits = traits_of(op);
  for (std::size_t place = traits.requirement.first; place < std::min(traits.requirement.end, args.size()); ++place) {
    if (args[place] < traits.requirement.least) return std::nullopt;
  }
  budget.spend(operand_work(traits.cost, args));
  return compute(op, args, budget);
}

Integer run_automaton(const DigitAutomaton& automaton, Arguments args, Budget& budget) {
  std::vector<std::vector<std::uint32_t>> rows(args.size());
  std::size_t length = 0;
  for (std::size_t i = 0; i < args.size(); ++i) {
    GAMEPROOF_REQUIRE(args[i] >= 0);
    if (automaton.numeration.is_recurrence()) {
      rows[i] = greedy_digits(args[i], automaton.numeration.p, automaton.numeration.q, budget);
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
