// Quotients and remainders.
//
// An automaton for a division keeps a state for each carry. Where that is too many, or the divisor is a power such as
// 2 ^ j, a remainder is read off the last digits, and a quotient is a counter: it can still be compared with a
// constant, and its own last digits can be told.
#include <algorithm>

#include "automata/logic/operators.hpp"

namespace gameproof::automata {
namespace {

/// The most multiples of a divisor that a dividend is compared with, one by one.
constexpr std::int64_t most_multiples = 1024;
constexpr int greatest_divisor_of_a_count = 64;

/// The least base up to 16 of which `n` is a power, or 0.
std::uint32_t small_root(const Integer& n) {
  for (std::uint32_t base = 2; base <= 16; ++base) {
    if (power(base, multiplicity(n, base)) == n) return base;
  }
  return 0;
}

}  // namespace

Term Operators::divide(Op op, const Linear& dividend, const Linear& divisor) {
  const auto by_constant = [&](const Integer& value) -> Term {
    if (value <= 0) return {{}, algebra_.truth(false)};
    if (scope_.is_finite(dividend)) return folded(op, {dividend, number(value)});
    if (op == Op::Remainder) return total(remainder(dividend, value));
    return total(quotient(op == Op::CeilDivide ? dividend + (value - 1) : dividend, value));
  };
  if (divisor.is_constant()) return by_constant(divisor.constant);
  if (const std::optional<Table> divisors = scope_.bounded_table(divisor)) return by_cases(*divisors, by_constant);

  const std::uint32_t base = algebra_.numeration().base;
  const Linear rounded = op == Op::CeilDivide ? dividend + divisor - 1 : dividend;
  if (!is_always_a_power(divisor) || !is_never_negative(rounded)) {
    throw Unsupported("an unbounded divisor is outside the logic of automata");
  }
  if (op == Op::Remainder) return total(scope_.image(atoms_.last_digits(base), {rounded, divisor}));
  return total(counted_quotient(rounded, divisor, base));
}

Dfa Operators::divides(const Linear& divisor, const Linear& dividend) {
  const auto leaves_nothing = [&](const Linear& modulus) {
    return scope_.equal(divide(Op::Remainder, dividend, modulus).value, {});
  };
  const std::optional<Table> divisors = scope_.bounded_table(divisor);
  if (!divisors) return leaves_nothing(divisor);
  Dfas cases;
  for (const Output index : divisors->dfa->distinct_outputs()) {
    const Integer modulus = abs(divisors->values[index]);
    if (modulus == 0) continue;
    cases.push_back(algebra_.both(algebra_.where(divisors->dfa, index), leaves_nothing(number(modulus))));
  }
  return algebra_.any(std::move(cases));
}

bool Operators::is_never_negative(const Linear& value) {
  const std::optional<Integer> least = scope_.lower_bound(value);
  return (least && *least >= 0) || scope_.is_implied(scope_.is_natural(value));
}

bool Operators::is_always_a_power(const Linear& value) {
  const Numeration numeration = algebra_.numeration();
  return !numeration.is_recurrence() && scope_.is_implied(scope_.apply(atoms_.is_power(numeration), {value}, no));
}

Linear Operators::large_quotient(const Linear& dividend, const Integer& divisor) {
  Linear whole = number(floor_divide(dividend.constant, divisor));
  for (const Linear::Part& part : dividend.parts) {
    if (floor_remainder(part.coefficient, divisor) != 0) continue;
    whole.parts.push_back({part.track, floor_divide(part.coefficient, divisor)});
  }
  const Linear rest = dividend - divisor * whole;
  if (scope_.is_finite(rest)) return whole + folded(Op::FloorDivide, {rest, number(divisor)}).value;
  if (is_never_negative(rest)) return whole + counted_quotient(rest, number(divisor), small_root(divisor));
  if (is_never_negative(dividend)) return counted_quotient(dividend, number(divisor), small_root(divisor));
  throw Unsupported("a divisor is too large: its automaton needs a state for each carry");
}

Linear Operators::counted_quotient(const Linear& dividend, const Linear& divisor, std::uint32_t base) {
  GAMEPROOF_REQUIRE(!divisor.is_constant() || divisor.constant > 0);
  // The quotient, or `most` if that is less.
  const auto multiples_in = [this, divisor](const Linear& value, std::int64_t most) {
    if (most > most_multiples) throw Unsupported("the quotient by a large divisor is compared with too large a number");
    Table count = constant_table(0);
    for (std::int64_t factor = 1; factor <= most; ++factor) {
      const Table fits = table_of_outputs(scope_.at_most(factor * divisor, value), algebra_);
      count = combine_tables(count, fits, std::plus<>(), algebra_);
    }
    return scope_.tabulated(count);
  };
  const auto reduced = [this, dividend, divisor, base, multiples_in](Reduction reduction) {
    if (reduction.kind == Reduction::Kind::Cap) return multiples_in(dividend, reduction.size);
    std::int64_t period = 1;
    while (base != 0 && period % reduction.size != 0 && period <= most_multiples) period *= base;
    if (period % reduction.size != 0) {
      throw Unsupported("of the quotient by a large divisor, automata can tell only the last digits");
    }
    return multiples_in(divide(Op::Remainder, dividend, period * divisor).value, period - 1);
  };
  return scope_.counted({.name = "the quotient by a large divisor", .reduced = reduced});
}

Linear Operators::quotient(const Linear& dividend, const Integer& divisor) {
  if (divisor == 1) return dividend;
  if (scope_.has_counter(dividend) && scope_.is_countable(dividend - dividend.constant) &&
      divisor <= greatest_divisor_of_a_count) {
    const Integer whole = floor_divide(dividend.constant, divisor);
    const auto reduced = [this, counts = dividend - whole * divisor, divisor](Reduction reduction) {
      reduction.size *= divisor.small();
      return folded(Op::FloorDivide, {scope_.reduced(counts, reduction), number(divisor)}).value;
    };
    return scope_.counted({.name = "a count of digits", .reduced = reduced}) + whole;
  }
  if (divisor >= greatest_carry(algebra_.numeration())) return large_quotient(dividend, divisor);
  std::optional<Integer> least = scope_.lower_bound(dividend);
  if (least) least = floor_divide(*least, divisor);
  return scope_.defined_by(least, [&](const Linear& result) {
    return algebra_.both(scope_.at_most(divisor * result, dividend),
                         scope_.at_most(dividend + 1, divisor * (result + 1)));
  });
}

Linear Operators::remainder(const Linear& dividend, const Integer& divisor) {
  constexpr int greatest_quick = 1 << 12;
  const int greatest = algebra_.numeration().is_recurrence() ? 1 << 10 : 1 << 20;
  if (divisor <= std::min(greatest, greatest_quick)) return scope_.remainder(dividend, divisor.small());
  Linear natural = number(floor_remainder(dividend.constant, divisor));
  for (const Linear::Part& part : dividend.parts) {
    if (floor_remainder(part.coefficient, divisor) != 0) natural.parts.push_back(part);
  }
  if (natural.is_constant()) return natural;
  // The last digits of a number take far fewer states than its remainder does.
  const std::uint32_t base = small_root(divisor);
  if (base != 0 && (divisor > greatest || Numeration{base} == algebra_.numeration()) && is_never_negative(natural)) {
    return scope_.image(atoms_.last_digits(base), {natural, scope_.hold(divisor).value_or(number(divisor))});
  }
  if (divisor > greatest) throw Unsupported("a modulus is too large: its automaton needs a state for each remainder");
  return scope_.remainder(dividend, divisor.small());
}

}  // namespace gameproof::automata
