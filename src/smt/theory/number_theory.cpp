// These are trusted, so tests/smt checks each one on a grid of numbers. Each is guarded by the domains of its
// built-ins.
//
// Many take a number and its factors apart, under the condition `n == a * b`. So an instance can speak of the terms
// that a query has already, however they are spelled.
#include "smt/theory/number_theory.hpp"

#include <algorithm>
#include <array>

namespace gameproof::smt {
namespace {

constexpr int greatest_trial_divisor = 1000;
constexpr std::size_t most_listed_divisors = 64;

constexpr Builtin quotient = {Symbol::Quotient};
constexpr Builtin remainder = {Symbol::Remainder};
constexpr Builtin gcd_of = {Symbol::Gcd};
constexpr Builtin lcm_of = {Symbol::Lcm};
constexpr Builtin raised = {Symbol::Power};
constexpr Builtin is_prime = {Symbol::IsPrime};
constexpr Builtin is_power = {Symbol::IsPower};
constexpr Builtin ctz = {Symbol::Ctz};
constexpr Builtin least_factor = {Symbol::LeastFactor};
constexpr Builtin odd_part = {Symbol::OddPart};

Term when(const Terms& guards, const Terms& laws) {
  TermStore& store = *laws[0]->store;
  return implies(store.all(guards), store.all(laws));
}

Term divides(Term d, Term n) { return ge(d, 1) && is_zero(remainder(n, d)); }
Term is_odd(Term n) { return !is_zero(modulo(n, 2)); }
Term is_unit(Term n) { return eq(n, 1) || eq(n, -1); }
Term two(Term beside) { return beside->store->number(2); }

// Remainders and quotients.

Term divides_transitive(Builtin, Term a, Term b, Term c) {
  return when({divides(a, b), divides(b, c)}, {divides(a, c)});
}

Term divides_multiple(Builtin, Term d, Term n, Term a, Term k) {
  return when({divides(d, a), eq(n, k * a)}, {divides(d, n)});
}

Term divides_sum(Builtin, Term d, Term n, Term a, Term b) {
  return when({divides(d, a), eq(n, a + b) || eq(n, a - b) || eq(n, b - a)}, {iff(divides(d, n), divides(d, b))});
}

/// A step of Euclid's algorithm, or of long division. It gives the remainders of products too.
Term remainder_less_multiple(Builtin, Term d, Term n, Term multiple, Term k) {
  return when({divides(d, multiple)}, {eq(remainder(n, d), remainder(n - k * multiple, d))});
}

/// And a factor that both products have cancels.
Term divides_product(Builtin, Term a, Term b, Term x, Term y) {
  const Term does_divide = divides(a * b, x * y);
  return when({divides(a, x), divides(b, y)}, {does_divide}) &&
         when({ge(a, 1), eq(a, x), does_divide}, {divides(b, y)}) &&
         when({ge(b, 1), eq(b, y), does_divide}, {divides(a, x)});
}

Term quotient_unique(Builtin, Term n, Term d, Term q) {
  const Term rest = n - d * q;
  const Term is_quotient = eq(quotient(n, d), q);
  return when({ge(d, 1)},
              {iff(is_quotient, ge(rest, 0) && lt(rest, d)), when({is_quotient}, {eq(remainder(n, d), rest)})});
}

Term remainder_same_divisor(Builtin, Term n, Term d, Term same) {
  return when({ge(d, 1), eq(d, same)}, {eq(remainder(n, d), remainder(n, same))});
}

Term quotient_same_divisor(Builtin, Term n, Term d, Term same) {
  return when({ge(d, 1), eq(d, same)}, {eq(quotient(n, d), quotient(n, same))});
}

Term cofactor_divides(Builtin, Term n, Term d) {
  const Term cofactor = quotient(n, d);
  return when({ge(n, 1), divides(d, n)},
              {divides(cofactor, n), iff(eq(cofactor, 1), eq(d, n)), iff(eq(cofactor, n), eq(d, 1))});
}

/// It says something only where n is a number that has few divisors.
Term divisors_of_number(Builtin, Term n, Term d) {
  TermStore& store = *n->store;
  const Integer size = abs(n->value);
  if (!is_number(n) || size == 0 || isqrt(size) > greatest_trial_divisor) return store.truth(true);
  Terms cases;
  for (Integer low = 1; low * low <= size; low += 1) {
    if (floor_remainder(size, low) == 0) cases.push_back(eq(d, low) || eq(d, floor_divide(size, low)));
  }
  if (2 * cases.size() > most_listed_divisors) return store.truth(true);
  return when({ge(d, 1)}, {iff(divides(d, n), store.any(cases))});
}

// Primes.

Term least_factor_range(Builtin, Term n) {
  const Term p = least_factor(n);
  return when({ge(n, 2)}, {is_prime(p), le(p, n), divides(p, n), iff(is_prime(n), eq(p, n))});
}

Term least_factor_least(Builtin, Term n, Term d) {
  return when({ge(n, 2), ge(d, 2), divides(d, n)}, {le(least_factor(n), d)});
}

Term least_factor_cofactor(Builtin, Term n) {
  const Term p = least_factor(n);
  return when({ge(n, 2), lt(p, n)}, {le(p, quotient(n, p)), le(p * p, n)});
}

Term prime_divisor(Builtin, Term p, Term d) { return when({is_prime(p), divides(d, p)}, {eq(d, 1) || eq(d, p)}); }

Term prime_irreducible(Builtin, Term p, Term a, Term b) {
  return when({is_prime(p), eq(p, a * b)}, {is_unit(a) || is_unit(b)});
}

Term euclid_prime(Builtin, Term p, Term n, Term a, Term b) {
  return when({is_prime(p), divides(p, n), eq(n, a * b)}, {divides(p, a) || divides(p, b)});
}

Term prime_cancels(Builtin, Term d, Term n, Term p, Term b) {
  return when({is_prime(p), divides(d, n), eq(n, p * b)}, {divides(p, d) || divides(d, b)});
}

// Greatest common divisors and least common multiples.

Term euclid_coprime(Builtin, Term d, Term n, Term a, Term b) {
  return when({divides(d, n), eq(n, a * b), eq(gcd_of(d, a), 1)}, {divides(d, b)});
}

Term gcd_greatest(Builtin, Term d, Term a, Term b) {
  return when({ge(d, 1)}, {iff(divides(d, gcd_of(a, b)), divides(d, a) && divides(d, b))});
}

Term gcd_scaled(Builtin, Term a, Term b, Term c) {
  const Term scaled = gcd_of(a * c, b * c);
  return when({ge(c, 0)}, {eq(scaled, gcd_of(a, b) * c)}) && when({le(c, -1)}, {eq(scaled, -gcd_of(a, b) * c)});
}

Term gcd_coprime_factor(Builtin, Term a, Term b, Term c) {
  return when({eq(gcd_of(a, c), 1)}, {eq(gcd_of(a * b, c), gcd_of(b, c))});
}

Term coprime_divisors(Builtin, Term a, Term b, Term n) {
  const Term are_divisors = divides(a, n) && divides(b, n);
  const Term is_divisor = divides(a * b, n);
  return when({ge(a, 1), ge(b, 1)},
              {implies(is_divisor, are_divisors), when({are_divisors, eq(gcd_of(a, b), 1)}, {is_divisor})});
}

Term lcm_least(Builtin, Term a, Term b, Term n) {
  return iff(divides(lcm_of(a, b), n), divides(absolute(a), n) && divides(absolute(b), n));
}

// Powers.

Term divides_power(Builtin, Term d, Term base, Term exponent) {
  return when({divides(d, base), ge(exponent, 1)}, {divides(d, raised(base, exponent))});
}

Term euclid_power(Builtin, Term p, Term base, Term exponent) {
  return when({is_prime(p), ge(exponent, 0), divides(p, raised(base, exponent))}, {divides(p, base), ge(exponent, 1)});
}

Term factor_of_power(Builtin, Term d, Term p, Term exponent) {
  return when({is_prime(p), ge(exponent, 0), divides(d, raised(p, exponent))}, {eq(d, 1) || divides(p, d)});
}

Term factor_of_prime_power(Builtin, Term d, Term n, Term p) {
  return when({is_prime(p), ge(p, 2), is_power(n, p), divides(d, n)}, {is_power(d, p), eq(d, 1) || divides(p, d)});
}

Term powers_divide(Builtin, Term d, Term n, Term base) {
  return when({ge(base, 2), is_power(d, base), is_power(n, base), le(d, n)}, {divides(d, n)});
}

Term powers_ordered(Builtin, Term a, Term b, Term base) {
  return when({ge(base, 2), is_power(a, base), is_power(b, base)}, {iff(lt(a, b), lt(ctz(a, base), ctz(b, base)))});
}

Term power_is_power(Builtin, Term base, Term exponent) {
  const Term n = raised(base, exponent);
  return when({ge(base, 2), ge(exponent, 0)}, {is_power(n, base), eq(ctz(n, base), exponent)});
}

Term is_power_multiple(Builtin, Term n, Term base) {
  return when({ge(base, 2), is_power(n, base)}, {eq(n, 1) || divides(base, n)});
}

Term is_power_exponent(Builtin, Term n, Term base) {
  return when({ge(base, 2), ge(n, 1)}, {iff(is_power(n, base), eq(n, raised(base, ctz(n, base))))});
}

Term digit_sum_one(Builtin f, Term n, Term base) {
  return when({ge(base, 2), ge(n, 0)}, {iff(eq(f(n, base), 1), is_power(n, base))});
}

Term digit_count_power(Builtin f, Term n, Term base, Term exponent) {
  return when({ge(base, 2), ge(n, 0), ge(exponent, 0)}, {iff(le(raised(base, exponent), n), lt(exponent, f(n, base)))});
}

// Trailing zeros and odd parts.

Term ctz_greatest(Builtin, Term n, Term base, Term exponent) {
  return when({ge(base, 2), ge(n, 1), ge(exponent, 0)},
              {iff(divides(raised(base, exponent), n), le(exponent, ctz(n, base)))});
}

Term ctz_divisor(Builtin, Term d, Term n, Term base) {
  return when({ge(base, 2), ge(n, 1), divides(d, n)}, {le(ctz(d, base), ctz(n, base))});
}

Term ctz_sum(Builtin, Term a, Term b, Term base) {
  const Term least = minimum(ctz(a, base), ctz(b, base));
  const Term zeros = ctz(a + b, base);
  const Term are_level = eq(ctz(a, base), ctz(b, base));
  return when({ge(base, 2), ge(a, 1), ge(b, 1)},
              {le(least, zeros), are_level || eq(zeros, least), when({are_level, eq(base, 2)}, {lt(least, zeros)})});
}

Term ctz_product(Builtin, Term n, Term a, Term b, Term p) {
  return when({is_prime(p), ge(p, 2), ge(a, 1), ge(b, 1), eq(n, a * b)}, {eq(ctz(n, p), ctz(a, p) + ctz(b, p))});
}

Term odd_part_range(Builtin, Term n) {
  const Term odd = odd_part(n);
  return when({ge(n, 1)}, {is_odd(odd), le(odd, n), divides(odd, n), is_power(quotient(n, odd), two(n)),
                           iff(eq(odd, 1), is_power(n, two(n))), iff(eq(odd, n), is_odd(n))});
}

Term odd_part_ctz(Builtin, Term n) {
  return when({ge(n, 1)}, {eq(quotient(n, odd_part(n)), raised(two(n), ctz(n, two(n))))});
}

Term odd_part_greatest(Builtin, Term n, Term d) {
  return when({ge(n, 1), is_odd(d), divides(d, n)}, {divides(d, odd_part(n))});
}

using enum Trigger;

constexpr auto table = std::to_array<Axiom>({
    {"divides_transitive", Symbol::Remainder, Divisors, divides_transitive},
    {"divides_multiple", Symbol::Remainder, Divisors, divides_multiple},
    {"divides_sum", Symbol::Remainder, Divisors, divides_sum},
    {"divides_product", Symbol::Remainder, Divisors, divides_product},
    {"remainder_less_multiple", Symbol::Remainder, Divisors, remainder_less_multiple},
    {"remainder_same_divisor", Symbol::Remainder, Divisors, remainder_same_divisor},
    {"divisors_of_number", Symbol::Remainder, Divisors, divisors_of_number},
    {"quotient_unique", Symbol::Quotient, Divisors, quotient_unique},
    {"quotient_same_divisor", Symbol::Quotient, Divisors, quotient_same_divisor},
    {"cofactor_divides", Symbol::Quotient, Divisors, cofactor_divides},

    {"least_factor_range", Symbol::LeastFactor, Range, least_factor_range},
    {"least_factor_least", Symbol::LeastFactor, Divisors, least_factor_least},
    {"least_factor_cofactor", Symbol::LeastFactor, Divisors, least_factor_cofactor},
    {"prime_divisor", Symbol::IsPrime, Divisors, prime_divisor},
    {"prime_irreducible", Symbol::IsPrime, Divisors, prime_irreducible},
    {"prime_cancels", Symbol::IsPrime, Divisors, prime_cancels},
    {"euclid_prime", Symbol::IsPrime, Divisors, euclid_prime},

    {"euclid_coprime", Symbol::Gcd, Divisors, euclid_coprime},
    {"gcd_greatest", Symbol::Gcd, Divisors, gcd_greatest},
    {"gcd_scaled", Symbol::Gcd, Divisors, gcd_scaled},
    {"gcd_coprime_factor", Symbol::Gcd, Divisors, gcd_coprime_factor},
    {"coprime_divisors", Symbol::Gcd, Divisors, coprime_divisors},
    {"lcm_least", Symbol::Lcm, Divisors, lcm_least},

    {"divides_power", Symbol::Power, Divisors, divides_power},
    {"euclid_power", Symbol::Power, Divisors, euclid_power},
    {"factor_of_power", Symbol::Power, Divisors, factor_of_power},
    {"power_is_power", Symbol::Power, Divisors, power_is_power},
    {"factor_of_prime_power", Symbol::IsPower, Divisors, factor_of_prime_power},
    {"powers_divide", Symbol::IsPower, Divisors, powers_divide},
    {"powers_ordered", Symbol::IsPower, Divisors, powers_ordered},
    {"is_power_multiple", Symbol::IsPower, Divisors, is_power_multiple},
    {"is_power_exponent", Symbol::IsPower, Divisors, is_power_exponent},
    {"digit_sum_one", Symbol::DigitSum, Divisors, digit_sum_one},
    {"digit_count_power", Symbol::DigitCount, Divisors, digit_count_power},

    {"ctz_greatest", Symbol::Ctz, Divisors, ctz_greatest},
    {"ctz_divisor", Symbol::Ctz, Divisors, ctz_divisor},
    {"ctz_sum", Symbol::Ctz, Divisors, ctz_sum},
    {"ctz_product", Symbol::Ctz, Divisors, ctz_product},
    {"odd_part_range", Symbol::OddPart, Range, odd_part_range},
    {"odd_part_ctz", Symbol::OddPart, Divisors, odd_part_ctz},
    {"odd_part_greatest", Symbol::OddPart, Divisors, odd_part_greatest},
});

}  // namespace

std::span<const Axiom> number_theory_axioms() { return table; }

Instance number_theory_lemma(std::string_view name, Term subject, const Terms& arguments) {
  const auto* axiom = std::ranges::find(table, name, &Axiom::name);
  if (axiom == table.end()) throw InternalFault("no axiom is named " + std::string(name));
  return {axiom->at(arguments), Lemma::Axiom, subject, arguments, 0, axiom};
}

Values small_prime_factors(Integer n) {
  Values primes;
  for (Integer p = 2; p <= greatest_trial_divisor && p <= n; p += 1) {
    if (floor_remainder(n, p) == 0) primes.push_back(p);
    while (floor_remainder(n, p) == 0) n = floor_divide(n, p);
  }
  return primes;
}

}  // namespace gameproof::smt
