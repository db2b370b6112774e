// The operators straight from their definitions, with nothing but +, -, * and division of integers.
#include <algorithm>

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

/// The digit for 1 first, then those for 2, 3, 5, ...
Values fibonacci_digits(Integer n, Values& places) {
  places = {1, 2};
  while (places.back() <= n) places.push_back(places.back() + places[places.size() - 2]);
  Values result(places.size());
  for (std::size_t i = places.size(); i-- > 0;) {
    result[i] = truth(places[i] <= n);
    n -= result[i] * places[i];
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

Integer product_of_copies(const Integer& factor, const Integer& copies) {
  Integer product = 1;
  for (int i = rounds(copies); i > 0; --i) product *= factor;
  return product;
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

bool is_defined(Op op, const Values& x) {
  if (op == Op::Remainder || op == Op::FloorDivide || op == Op::CeilDivide) return x[1] > 0;
  if (op == Op::Power) return x[1] >= 0;
  if (op == Op::Ctz || op == Op::LeastFib) return x[0] >= 1;
  const bool needs_naturals = op == Op::Isqrt || (op >= Op::Xor && op <= Op::Fib && op != Op::IsPower);
  return !needs_naturals || std::ranges::min(x) >= 0;
}

Integer on_digits(Op op, const Values& x) {
  const Values all = digits(x[0], op == Op::Popcount || op == Op::BitLength ? 2 : x.back());
  if (op == Op::Popcount || op == Op::DigitSum) return total(all);
  if (op == Op::BitLength || op == Op::DigitCount) return all.size();
  if (op == Op::Ctz) return first_not_zero(all);
  if (op == Op::IsPower) return truth(total(all) == 1);
  return x[1] < all.size() ? all[x[1].small()] : 0;
}

Integer apply(Op op, const Values& x) {
  const Integer& a = x[0];
  const Integer& b = x.back();
  if (op >= Op::Xor && op <= Op::BitOr) return bitwise(op, x);
  if (op >= Op::Popcount && op <= Op::IsPower) return on_digits(op, x);
  // clang-format off
  switch (op) {
    case Op::Negate: return -a;
    case Op::Add: return total(x);
    case Op::Multiply: return x.size() == 1 ? a : b * apply(op, {x.begin(), x.end() - 1});
    case Op::Remainder: return a - b * floor_divide(a, b);
    case Op::FloorDivide: return floor_divide(a, b);
    case Op::CeilDivide: return -floor_divide(-a, b);
    case Op::Power: return product_of_copies(a, b);
    case Op::Abs: return std::max(a, -a);
    case Op::Min: return std::ranges::min(x);
    case Op::Max: return std::ranges::max(x);
    case Op::Isqrt: return greatest(a + 1, [&](const Integer& r) { return r * r <= a; });
    case Op::Gcd: return euclid(abs(a), abs(b));
    case Op::FloorPhi: return greatest(2 * a + 1, [&](const Integer& r) { return r * r <= r * a + a * a; });
    case Op::Fib: return fibonacci(a);
    case Op::Even: return 1 - floor_remainder(a, 2);
    case Op::Odd: return floor_remainder(a, 2);
    case Op::IsPrime: return truth(is_prime(a));
    case Op::Equal: case Op::Iff: return truth(a == b);
    case Op::NotEqual: return truth(a != b);
    case Op::Less: return truth(a < b);
    case Op::LessEqual: return truth(a <= b);
    case Op::Greater: return truth(a > b);
    case Op::GreaterEqual: return truth(a >= b);
    case Op::Divides: return truth(a != 0 && floor_remainder(b, abs(a)) == 0);
    case Op::InRange: return truth(x[1] <= a && a <= b);
    case Op::Not: return 1 - a;
    default: break;
  }
  // clang-format on
  if (op != Op::LeastFib) throw std::invalid_argument("the naive interpreter lacks an operator");
  Values places;
  const std::size_t least = first_not_zero(fibonacci_digits(a, places));
  return places[least];
}

}  // namespace

std::optional<Integer> apply_naively(Op op, const Values& arguments) {
  if (magnitude(arguments).bit_length() > most_bits) throw Naive::GivesUp();
  if (!is_defined(op, arguments)) return std::nullopt;
  return apply(op, arguments);
}

Integer run_naively(const DigitAutomaton& automaton, const Values& arguments) {
  if (magnitude(arguments).bit_length() > most_bits) throw Naive::GivesUp();
  std::vector<Values> rows;
  std::size_t length = 0;
  for (const Integer& n : arguments) {
    Values places;
    rows.push_back(automaton.numeration.is_fibonacci ? fibonacci_digits(n, places)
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
