// The meaning of the built-ins on numbers.
#include "smt/terms/builtins.hpp"

#include <algorithm>
#include <array>
#include <numeric>

namespace gameproof::smt {
namespace {

/// Longer results stay symbolic: Z3 takes quadratic time to read a number.
constexpr std::size_t longest_number = 1 << 16;
constexpr int greatest_expanded_exponent = 8;
constexpr int greatest_trial_divisor = 1000;

using Number = const Integer&;
using Result = std::optional<Integer>;

Values digits(Integer n, const Integer& base) {
  Values found;
  for (; n > 0; n = floor_divide(n, base)) found.push_back(floor_remainder(n, base));
  return found;
}

/// How often each of the places 1, p + 1, ... of a recurrence is in the greedy sum for n.
Values greedy_digits(Integer n, const Integer& p, const Integer& q) {
  Values weights = {1, p + 1};
  while (weights.back() <= n) weights.push_back(p * weights.back() + q * weights[weights.size() - 2]);
  Values found(weights.size());
  for (std::size_t i = weights.size(); i-- > 0;) {
    if (weights[i] > n) continue;
    found[i] = floor_divide(n, weights[i]);
    n -= found[i] * weights[i];
  }
  return found;
}

Integer fibonacci(std::int64_t index) {
  Integer current = 0;
  Integer next = 1;
  for (; index > 0; --index) current = std::exchange(next, current + next);
  return current;
}

/// Miller and Rabin's test, which these bases make exact below 2^81. Above, it can only show a number composite.
Result primality(Number n, Number) {
  constexpr std::array bases = {2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37, 41};
  if (n < 2) return 0;
  for (const int base : bases) {
    if (floor_remainder(n, base) == 0) return n == base ? 1 : 0;
  }
  if (n.bit_length() > 512) return std::nullopt;
  const std::size_t twos = multiplicity(n - 1, 2);
  const Integer odd = floor_divide(n - 1, power(2, twos));
  for (const int base : bases) {
    Integer x = power_remainder(base, odd, n);
    bool passes = x == 1;
    for (std::size_t i = 0; i < twos && !passes; ++i, x = floor_remainder(x * x, n)) passes = x == n - 1;
    if (!passes) return 0;
  }
  return n.bit_length() <= 81 ? std::optional<Integer>(1) : std::nullopt;
}

/// By trial division. Nothing for a long composite number without a small factor.
Result least_factor(Number n, Number) {
  if (n < 2) return std::nullopt;
  if (primality(n, n) == Result(1)) return n;
  for (Integer divisor = 2; divisor <= greatest_trial_divisor; divisor += 1) {
    if (floor_remainder(n, divisor) == 0) return divisor;
  }
  return std::nullopt;
}

Result odd_part(Number n, Number) { return n == 0 ? Result() : Result(floor_divide(n, power(2, multiplicity(n, 2)))); }

Result bounded_power(Number base, Number exponent) {
  if (exponent < 0) return std::nullopt;
  if (abs(base) <= 1) return power(base, exponent == 0 ? 0 : 2 - floor_remainder(exponent, 2));
  if (exponent * (base.bit_length() - 1) > longest_number) return std::nullopt;
  return power(base, exponent);
}

Result least_common_multiple(Number a, Number b) {
  if (a == 0 || b == 0) return 0;
  if (a.bit_length() + b.bit_length() > longest_number) return std::nullopt;
  return floor_divide(abs(a * b), gcd(a, b));
}

Result trailing_zeros(Number n, Number base) { return n == 0 ? Result() : Result(multiplicity(n, base)); }
Result digit_count(Number n, Number base) { return digits(n, base).size(); }
Result is_power(Number n, Number base) { return n >= 1 && power(base, multiplicity(n, base)) == n ? 1 : 0; }
Result floor_phi(Number n, Number) { return floor_divide(n + isqrt(n * n * 5), 2); }
Result bounded_fibonacci(Number i, Number) { return i > longest_number ? Result() : Result(fibonacci(i.small())); }

Result least_fibonacci_summand(Number n, Number) {
  if (n == 0) return std::nullopt;
  const Values sum = greedy_digits(n, 1, 1);
  return fibonacci(std::ranges::find(sum, 1) - sum.begin() + 2);
}

Result digit_sum(Number n, Number base) {
  const Values all = digits(n, base);
  return std::accumulate(all.begin(), all.end(), Integer(0));
}

/// Nothing outside the domain, or where the numbers are too long.
Result compute(Symbol symbol, Number first, Number last) {
  const SymbolFacts facts = facts_of(symbol);
  const bool is_natural = first >= 0 && last >= 0 && first.bit_length() <= longest_number;
  if (!facts.compute || !(is_natural || facts.takes_negatives) || (has_base(symbol) && last < 2)) return std::nullopt;
  return facts.compute(first, last);
}

bool gives_truth(Symbol symbol) { return operator_of(facts_of(symbol).op).result == Type::Truth; }

/// Takes multiples of the modulus out of a dividend. For a modulus that is not positive, read every remainder as 0.
Term reduced(Term dividend, Term modulus) {
  Linear form = linear(dividend);
  for (auto& [atom, factor] : form.parts) {
    if (is_call(atom, Symbol::Remainder) && atom[1] == modulus) atom = atom[0];
  }
  dividend = from_linear(*modulus->store, std::move(form));
  const Linear unit = linear(modulus);
  for (const auto& [atom, factor] : linear(dividend).parts) {
    if (unit.parts.empty() || atom != unit.parts[0].first || abs(unit.parts[0].second) != 1) continue;
    return dividend - modulus * (factor * unit.parts[0].second);
  }
  return dividend;
}

/// The identities used here hold for negative numbers too, read in two's complement.
std::optional<Term> simplify(Symbol symbol, const Terms& args) {
  TermStore& store = *args[0]->store;
  const Term last = args.back();
  if ((symbol == Symbol::Quotient || symbol == Symbol::Remainder) && is_number(last) && last->value > 0) {
    return symbol == Symbol::Quotient ? divide(args[0], last->value) : modulo(args[0], last->value);
  }
  if (symbol == Symbol::Remainder && !is_number(last)) {
    const Term dividend = reduced(args[0], last);
    if (dividend == store.number(0)) return dividend;
    return store.intern({.kind = Kind::Apply, .function = {symbol}, .args = {dividend, last}});
  }
  if (are_values(args)) {
    const std::size_t bits = args[0]->value.bit_length();
    const bool tests_primality = symbol == Symbol::IsPrime || symbol == Symbol::LeastFactor;
    store.budget().spend(tests_primality ? 200 * bits : 20 * bits + bits * bits / 64);
    const std::optional<Integer> value = compute(symbol, args[0]->value, last->value);
    if (!value) return std::nullopt;
    store.budget().spend(symbol == Symbol::Fib ? 200 * value->bit_length() : 0);
    return gives_truth(symbol) ? store.truth(*value == 1) : store.number(*value);
  }
  if (symbol == Symbol::Power && is_number(last) && last->value >= 0 && last->value <= greatest_expanded_exponent) {
    Term product = store.number(1);
    for (std::int64_t i = 0; i < last->value.small(); ++i) product = product * args[0];
    return product;
  }
  if (symbol == Symbol::Xor) {
    if (args[0] == last) return store.number(0);
    if (args[0] == store.number(0)) return last;
    if (last == store.number(0)) return args[0];
  }
  return std::nullopt;
}

}  // namespace

SymbolFacts facts_of(Symbol symbol) {
  switch (symbol) {
    case Symbol::Win: return {"win", Op::Win};
    case Symbol::Lose: return {"lose", Op::Lose};
    case Symbol::Grundy: return {"grundy", Op::Grundy};
    case Symbol::Shortest: return {"shortest", Op::Shortest};
    case Symbol::Longest: return {"longest", Op::Longest};
    case Symbol::Remoteness: return {"remoteness", Op::Remoteness};
    case Symbol::Score: return {"score", Op::Score};
    case Symbol::IsDefined: return {"defined", Op::Call};
    case Symbol::Definition: return {"def", Op::Call};
    case Symbol::Quotient: return {"quotient", Op::FloorDivide};
    case Symbol::Remainder: return {"remainder", Op::Remainder};
    case Symbol::Power: return {"pow", Op::Power, bounded_power, true};
    case Symbol::Isqrt: return {"isqrt", Op::Isqrt, [](Number n, Number) { return Result(isqrt(n)); }};
    case Symbol::Gcd: return {"gcd", Op::Gcd, [](Number a, Number b) { return Result(gcd(a, b)); }, true};
    case Symbol::Lcm: return {"lcm", Op::Lcm, least_common_multiple, true};
    case Symbol::Xor: return {"xor", Op::Xor, [](Number a, Number b) { return Result(bit_xor(a, b)); }};
    case Symbol::BitAnd: return {"bit_and", Op::BitAnd, [](Number a, Number b) { return Result(bit_and(a, b)); }};
    case Symbol::BitOr: return {"bit_or", Op::BitOr, [](Number a, Number b) { return Result(bit_or(a, b)); }};
    case Symbol::Ctz: return {"ctz", Op::Ctz, trailing_zeros};
    case Symbol::DigitSum: return {"digit_sum", Op::DigitSum, digit_sum};
    case Symbol::DigitCount: return {"digit_count", Op::DigitCount, digit_count};
    case Symbol::IsPower: return {"is_power", Op::IsPower, is_power, true};
    case Symbol::FloorPhi: return {"floor_phi", Op::FloorPhi, floor_phi};
    case Symbol::Fib: return {"fib", Op::Fib, bounded_fibonacci};
    case Symbol::LeastFib: return {"least_fib", Op::LeastFib, least_fibonacci_summand};
    case Symbol::IsPrime: return {"is_prime", Op::IsPrime, primality, true};
    case Symbol::LeastFactor: return {"least_factor", Op::Call, least_factor};
    case Symbol::OddPart: return {"odd_part", Op::Call, odd_part};
  }
  throw InternalFault("an SMT symbol has no name");
}

Term call(TermStore& store, Function function, Terms args, bool is_truth) {
  if (function.is_builtin()) {
    if (const std::optional<Term> simpler = simplify(function.symbol, args)) return *simpler;
    if (is_bitwise(function.symbol)) std::ranges::sort(args, older);
  }
  return store.intern({.kind = Kind::Apply, .is_truth = is_truth, .function = function, .args = std::move(args)});
}

Term builtin(Symbol symbol, Terms args) {
  TermStore& store = *args[0]->store;
  return call(store, {symbol}, std::move(args), gives_truth(symbol));
}

std::int64_t run_automaton(const DigitAutomaton& automaton, const Terms& numbers) {
  GAMEPROOF_REQUIRE(std::ranges::all_of(numbers, [](Term n) { return is_number(n) && n->value >= 0; }));
  std::vector<Values> rows;
  std::size_t length = 0;
  for (const Term number : numbers) {
    const Numeration numeration = automaton.numeration;
    rows.push_back(numeration.is_recurrence() ? greedy_digits(number->value, numeration.p, numeration.q)
                                              : digits(number->value, numeration.base));
    length = std::max(length, rows.back().size());
  }
  std::size_t state = 0;
  for (std::size_t place = length; place-- > 0;) {
    const std::vector<std::uint32_t> column = mapped(rows, [&](const Values& row) {
      return static_cast<std::uint32_t>(place < row.size() ? row[place].small() : 0);
    });
    const auto& edges = automaton.states[state].edges;
    const auto edge = std::ranges::find(edges, column, &DigitAutomaton::Edge::digits);
    if (edge == edges.end()) return 0;
    state = edge->target;
  }
  return automaton.states[state].output;
}

}  // namespace gameproof::smt
