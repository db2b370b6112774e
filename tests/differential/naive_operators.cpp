// The operators straight from their definitions, with nothing but +, -, * and division of integers.
#include <algorithm>
#include <stdexcept>

#include "differential/naive.hpp"

namespace gameproof::differential {
namespace {

constexpr std::size_t most_bits = 600;
constexpr int most_rounds = 3000;

Integer truth(bool value) { return value ? 1 : 0; }

int rounds(const Integer& n) {
  if (n > most_rounds) throw Naive::GivesUp();
  return static_cast<int>(n.small());
}

/// The last digit first.
Values digits(Integer n, const Integer& base) {
  Values result;
  for (; n > 0; n = floor_divide(n, base)) result.push_back(floor_remainder(n, base));
  return result;
}

/// The digit for 1 first, then those for p + 1 and the later places of the recurrence.
Values greedy_digits(Integer n, int p, int q, Values& places) {
  places = {1, p + 1};
  while (places.back() <= n) places.push_back(p * places.back() + q * places[places.size() - 2]);
  Values result(places.size());
  for (std::size_t i = places.size(); i-- > 0;) {
    for (; places[i] <= n; n -= places[i]) result[i] += 1;
  }
  return result;
}

Integer total(const Values& values) {
  Integer sum;
  for (const Integer& value : values) sum += value;
  return sum;
}

std::size_t first_not_zero(const Values& values) {
  return std::ranges::find_if(values, [](const Integer& value) { return value != 0; }) - values.begin();
}

/// Sets each bit where the number of arguments that have it is as `op` asks.
Integer bitwise(Op op, Values numbers) {
  Integer result;
  for (Integer place = 1; total(numbers) > 0; place *= 2) {
    int ones = 0;
    for (Integer& n : numbers) {
      ones += floor_remainder(n, 2) == 1 ? 1 : 0;
      n = floor_divide(n, 2);
    }
    if (op == Op::Xor ? ones % 2 == 1 : ones >= (op == Op::BitAnd ? 2 : 1)) result += place;
  }
  return result;
}

/// The greatest r in 0..end - 1 that fits, where 0 fits and `end` does not.
template <typename Fits>
Integer greatest(Integer end, const Fits& fits) {
  Integer r = 0;
  while (r + 1 < end) {
    const Integer middle = floor_divide(r + end, 2);
    (fits(middle) ? r : end) = middle;
  }
  return r;
}

Integer fibonacci(const Integer& index) {
  Integer current = 0;
  Integer next = 1;
  for (int i = rounds(index); i > 0; --i) current = std::exchange(next, next + current);
  return current;
}

bool is_prime(const Integer& n) {
  for (Integer d = 2; d * d <= n; d = rounds(d + 1)) {
    if (floor_remainder(n, d) == 0) return false;
  }
  return n >= 2;
}

Integer euclid(Integer a, Integer b) {
  while (b != 0) a = std::exchange(b, floor_remainder(a, b));
  return a;
}

Integer product(const Values& factors) {
  Integer result = 1;
  for (const Integer& factor : factors) result *= factor;
  return result;
}

Integer least_fibonacci_term(const Integer& n) {
  Values places;
  const std::size_t least = first_not_zero(greedy_digits(n, 1, 1, places));
  return places[least];
}

Integer digit(const Integer& n, const Integer& place, const Integer& base) {
  const Values all = digits(n, base);
  return place < all.size() ? all[place.small()] : 0;
}

/// The domain and the meaning of each operator. `b` is the last argument, and so the base if there is one.
std::optional<Integer> apply(Op op, const Values& x) {
  const Integer& a = x[0];
  const Integer& b = x.back();
  const bool are_natural = std::ranges::min(x) >= 0;
  const std::optional<Integer> undefined;
  switch (op) {
    case Op::Negate: return -a;
    case Op::Add: return total(x);
    case Op::Multiply: return product(x);
    case Op::Remainder: return b > 0 ? a - b * floor_divide(a, b) : undefined;
    case Op::FloorDivide: return b > 0 ? floor_divide(a, b) : undefined;
    case Op::CeilDivide: return b > 0 ? -floor_divide(-a, b) : undefined;
    case Op::Power: return b >= 0 ? product(Values(rounds(b), a)) : undefined;
    case Op::Abs: return std::max(a, -a);
    case Op::Min: return std::ranges::min(x);
    case Op::Max: return std::ranges::max(x);
    case Op::Isqrt: return are_natural ? greatest(a + 1, [&](const Integer& r) { return r * r <= a; }) : undefined;
    case Op::Gcd: return euclid(abs(a), abs(b));
    case Op::Lcm: return a == 0 || b == 0 ? Integer(0) : floor_divide(abs(a * b), euclid(abs(a), abs(b)));
    case Op::Xor:
    case Op::BitAnd:
    case Op::BitOr: return are_natural ? bitwise(op, x) : undefined;
    case Op::Popcount: return are_natural ? total(digits(a, 2)) : undefined;
    case Op::BitLength: return are_natural ? Integer(digits(a, 2).size()) : undefined;
    case Op::Ctz: return a >= 1 ? Integer(first_not_zero(digits(a, b))) : undefined;
    case Op::Digit: return are_natural ? digit(a, x[1], b) : undefined;
    case Op::DigitSum: return are_natural ? total(digits(a, b)) : undefined;
    case Op::DigitCount: return are_natural ? Integer(digits(a, b).size()) : undefined;
    case Op::IsPower: return truth(total(digits(a, b)) == 1);
    case Op::FloorPhi:
      return are_natural ? greatest(2 * a + 1, [&](const Integer& r) { return r * r <= r * a + a * a; }) : undefined;
    case Op::FloorRoot: {
      const Integer size = greatest(b * abs(a) + 1, [&](const Integer& r) { return r * r <= b * a * a; });
      return a >= 0 ? size : -size - 1;
    }
    case Op::Fib: return are_natural ? fibonacci(a) : undefined;
    case Op::LeastFib: return a >= 1 ? least_fibonacci_term(a) : undefined;
    case Op::Even: return 1 - floor_remainder(a, 2);
    case Op::Odd: return floor_remainder(a, 2);
    case Op::IsPrime: return truth(is_prime(a));
    case Op::Equal:
    case Op::Iff: return truth(a == b);
    case Op::NotEqual: return truth(a != b);
    case Op::Less: return truth(a < b);
    case Op::LessEqual: return truth(a <= b);
    case Op::Greater: return truth(a > b);
    case Op::GreaterEqual: return truth(a >= b);
    case Op::Divides: return truth(a != 0 && floor_remainder(b, abs(a)) == 0);
    case Op::InRange: return truth(x[1] <= a && a <= b);
    case Op::Not: return 1 - a;
    // These are no functions of their arguments' values. Naive::value() has them.
    case Op::Number:
    case Op::Truth:
    case Op::Variable:
    case Op::Call:
    case Op::InSet:
    case Op::And:
    case Op::Or:
    case Op::Implies:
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
  throw std::invalid_argument("the naive interpreter lacks an operator");
}

}  // namespace

std::optional<Integer> apply_naively(Op op, const Values& arguments) {
  if (magnitude(arguments).bit_length() > most_bits) throw Naive::GivesUp();
  return apply(op, arguments);
}

Integer run_naively(const DigitAutomaton& automaton, const Values& arguments) {
  if (magnitude(arguments).bit_length() > most_bits) throw Naive::GivesUp();
  std::vector<Values> rows;
  std::size_t length = 0;
  for (const Integer& n : arguments) {
    Values places;
    rows.push_back(automaton.numeration.is_recurrence()
                       ? greedy_digits(n, automaton.numeration.p, automaton.numeration.q, places)
                       : digits(n, automaton.numeration.base));
    length = std::max(length, rows.back().size());
  }
  std::size_t state = 0;
  while (length-- > 0) {
    std::vector<std::uint32_t> column;
    column.reserve(rows.size());
    for (const Values& row : rows) column.push_back(length < row.size() ? rounds(row[length]) : 0);
    const std::vector<DigitAutomaton::Edge>& edges = automaton.states[state].edges;
    const auto edge = std::ranges::find(edges, column, &DigitAutomaton::Edge::digits);
    if (edge == edges.end()) return 0;
    state = edge->target;
  }
  return automaton.states[state].output;
}

}  // namespace gameproof::differential
