// The axioms of products and built-ins. These are trusted, so tests/smt checks each one on a grid of numbers.
// Each is guarded by the domain of its built-in, unless it also holds for the values that terms/term.hpp gives outside.
#include "smt/theory/lemmas.hpp"

#include <array>

#include "smt/terms/polynomials.hpp"
#include "smt/theory/number_theory.hpp"

namespace gameproof::smt {
namespace {

Term when(Term guard, const Terms& laws) { return implies(guard, guard->store->all(laws)); }
Term is_odd(Term n) { return !is_zero(modulo(n, 2)); }
Term naturals(Term a, Term b) { return ge(a, 0) && ge(b, 0); }
Term at_least(Term n, int least, Term base) { return ge(n, least) && ge(base, 2); }

constexpr Builtin quotient = {Symbol::Quotient};
constexpr Builtin remainder = {Symbol::Remainder};

/// (x - a) * (y - b) has the sign that its factors give it: the tangent planes of incremental linearisation.
Term tangent(Builtin, Term x, Term y, Term a, Term b) {
  const Term shifted = x * y - x * b - y * a + a * b;
  return x->store->all({when(le(a, x) && le(b, y), {ge(shifted, 0)}), when(le(x, a) && le(y, b), {ge(shifted, 0)}),
                        when(le(a, x) && le(y, b), {le(shifted, 0)}), when(le(x, a) && le(b, y), {le(shifted, 0)})});
}

Term product_signs(Builtin f, Term x, Term y) {
  const Term zero = x->store->number(0);
  return x->store->all({tangent(f, x, y, zero, zero), tangent(f, x, y, zero + 1, zero + 1)});
}

Term division(Builtin, Term n, Term m) {
  const Term q = quotient(n, m);
  const Term r = remainder(n, m);
  return when(ge(m, 1), {eq(n, m * q + r), ge(r, 0), lt(r, m), iff(ge(n, 0), ge(q, 0)), iff(le(m, n), ge(q, 1)),
                         when(is_zero(q), {eq(r, n)}), when(ge(n, 0), {le(q, n)})});
}

Term remainder_bounds(Builtin f, Term n, Term m) {
  const Term r = f(n, m);
  const auto in_period = [&](Term rest) { return when(ge(rest, 0) && lt(rest, m), {eq(r, rest)}); };
  return when(ge(m, 1), {ge(r, 0), lt(r, m), in_period(n + m), in_period(n), in_period(n - m)});
}

/// Dividends that are close have quotients that differ by at most 1, which makes their remainders linear in each other.
Term division_nearby(Builtin f, Term n, Term m, Term other, Term other_m) {
  const Term shifted = remainder(n, m) + other - n;
  Terms laws;
  for (const int carry : {-1, 0, 1}) {
    const Term rest = shifted - m * carry;
    const Term value = f.symbol == Symbol::Remainder ? rest : f(n, m) + carry;
    laws.push_back(when(ge(rest, 0) && lt(rest, m), {eq(f(other, other_m), value)}));
  }
  return when(ge(m, 1) && eq(m, other_m), laws);
}

Term division_order(Builtin, Term n, Term m, Term other, Term other_m) {
  const Term rise = quotient(other, other_m) - quotient(n, m);
  return when(ge(m, 1) && eq(m, other_m), {when(le(n, other), {ge(rise, 0)}), when(le(n + m, other), {ge(rise, 1)})});
}

/// Either way, n is congruent to the residue modulo p * q.
Term digits_commute(Builtin f, Term n, Term p, Term q, Term residue) {
  const auto agrees = [&](Term first, Term second) {
    return eq(f(n, first), f(residue, first)) && eq(f(quotient(n, first), second), f(quotient(residue, first), second));
  };
  return when(ge(p, 1) && ge(q, 1), {iff(agrees(p, q), agrees(q, p))});
}

Term power_range(Builtin f, Term base, Term exponent) {
  const Term power = f(base, exponent);
  return when(ge(exponent, 0), {when(is_zero(exponent), {eq(power, 1)}), when(ge(base, 1), {ge(power, 1)}),
                                when(ge(base, 2), {lt(exponent, power)}), when(eq(exponent, 1), {eq(power, base)})});
}

Term gcd_range(Builtin f, Term a, Term b) {
  const Term gcd = f(a, b);
  const auto divides = [&](Term n, Term other) {
    return choose(is_zero(n), eq(gcd, absolute(other)),
                  gcd->store->all({ge(gcd, 1), le(gcd, absolute(n)), is_zero(remainder(n, gcd))}));
  };
  return gcd->store->all({divides(a, b), divides(b, a)});
}

Term lcm_range(Builtin f, Term a, Term b) {
  const Term lcm = f(a, b);
  const auto is_multiple_of = [&](Term n) { return le(n, lcm) && is_zero(remainder(lcm, n)); };
  return choose(is_zero(a) || is_zero(b), is_zero(lcm), is_multiple_of(absolute(a)) && is_multiple_of(absolute(b)));
}

Term lcm_times_gcd(Builtin f, Term a, Term b) { return eq(f(a, b) * builtin(Symbol::Gcd, {a, b}), absolute(a * b)); }

/// x <= phi * e exactly when x * x - x * e - e * e <= 0, for x and e that are not negative. And 55/34 < phi < 89/55.
Term floor_phi_range(Builtin f, Term e) {
  const Term floor = f(e);
  const auto excess = [&](Term x) { return x * x - x * e - e * e; };
  return when(ge(e, 0), {le(floor * 55, e * 89), lt(e * 55, (floor + 1) * 34), le(e, floor), le(excess(floor), 0),
                         ge(excess(floor + 1), 1), when(ge(e, 1), {le(excess(floor), -1)})});
}

Term exact_half(Builtin /*product*/, Term x, Term y) {
  const Term even = multiplied_out(x, x + 1) + y * 2;
  return eq(divide(even, 2) * 2, even);
}

Term isqrt_compared(Builtin f, Term n, Term x) {
  const Term square = multiplied_out(x, x);
  return when(ge(n, 0), {when(ge(x, 0) && le(x, f(n)), {le(square, n)}), when(lt(f(n), x), {ge(x, 1), lt(n, square)})});
}

/// Equality is ruled out, since phi is irrational.
Term floor_phi_compared(Builtin f, Term e, Term x) {
  const Term excess = x * x - x * e - e * e;
  return when(ge(e, 1), {when(ge(x, 0) && le(x, f(e)), {le(excess, -1)}), when(lt(f(e), x), {ge(excess, 1)})});
}

Term irrational_root(Builtin, Term x, Term c, Term y) {
  const Term root = builtin(Symbol::Isqrt, {absolute(c)});
  return when(!eq(root * root, c) && !is_zero(y), {!eq(multiplied_out(x, x), multiplied_out(y, y) * c)});
}

/// The root x / y of a polynomial that starts with 1 and ends with c is whole, and divides c.
Term rational_root(Builtin, Term x, Term y, Term c, Term p) {
  const Term is_root = eq(multiplied_out(x, x) + multiplied_out(y, y) * c, multiplied_out(p, multiplied_out(x, y)));
  return when(ge(y, 1) && lt(y, x) && !is_zero(c) && is_root, {le(x, absolute(c) * y)});
}

/// Each value of ctz belongs to one residue class, less another.
Term ctz_exactly(Builtin f, Term n, Term base, Term zeros) {
  const Term unit = builtin(Symbol::Power, {base, zeros});
  const Term is_exact = is_zero(remainder(n, unit)) && !is_zero(remainder(n, unit * base));
  return when(at_least(n, 1, base) && ge(zeros, 0), {iff(eq(f(n, base), zeros), is_exact)});
}

Term digits_range(Builtin f, Term n, Term base) {
  return when(at_least(n, 0, base), {ge(f(n, base), 0), le(f(n, base), n), iff(ge(n, 1), ge(f(n, base), 1))});
}

Term on_halves(Builtin f, Term a, Term b) { return f(divide(a, 2), divide(b, 2)) * 2; }
Term monotone(Builtin f, Term a, Term b) { return when(ge(a, 0) && le(a, b), {le(f(a), f(b))}); }

Term commutes(Builtin f, Term a, Term b, Term c, Term d) {
  return when(a->store->equal({a, b}, {d, c}), {eq(f(a, b), f(c, d))});
}

using enum Trigger;
constexpr std::optional<Symbol> product;

constexpr auto table = std::to_array<Axiom>({
    {"product_signs", product, Range, product_signs},
    {"product_parity", product, Recurrence, [](Builtin, Term x, Term y) { return iff(is_odd(x * y), is_odd(x) && is_odd(y)); }},
    {"product_tangent", product, Point, tangent},
    {"product_less", product, SharedFactor, [](Builtin, Term m, Term x, Term y) { return when(ge(m, 0) && lt(x, y), {le(m * x + m, m * y)}); }},
    {"product_less_by_two", product, SharedFactor, [](Builtin, Term m, Term x, Term y) { return when(ge(m, 0) && lt(x + 1, y), {le(m * x + m * 2, m * y)}); }},
    {"product_successor", product, SharedFactor, [](Builtin, Term m, Term x, Term y) { return when(eq(x + 1, y), {eq(m * x + m, m * y)}); }},
    {"product_equal", product, SharedFactor, [](Builtin, Term m, Term x, Term y) { return when(eq(x, y), {eq(m * x, m * y)}); }},
    {"square_less", product, Squares, [](Builtin, Term x, Term y) { return when(ge(x, 0) && lt(x, y), {le(x * x + x + y, y * y)}); }},
    {"square_successor", product, Squares, [](Builtin, Term x, Term y) { return when(eq(x + 1, y), {eq(x * x + x + y, y * y)}); }},
    {"product_not_negative", product, Polynomials, [](Builtin, Term p, Term q) { return when(naturals(p, q), {ge(multiplied_out(p, q), 0)}); }},
    {"product_zero", product, Polynomials, [](Builtin, Term p, Term q) { return when(is_zero(p), {is_zero(multiplied_out(p, q))}); }},
    {"square_parity", product, Polynomials, [](Builtin, Term x) { return !is_odd(multiplied_out(x, x + 1)); }},
    {"exact_half", product, Polynomials, exact_half},
    {"irrational_root", product, Polynomials, irrational_root},
    {"rational_root", product, Polynomials, rational_root},

    {"quotient_range", Symbol::Quotient, Range, division},
    {"remainder_range", Symbol::Remainder, Range, division},
    {"remainder_nearby", Symbol::Remainder, Pair, division_nearby},
    {"remainder_bounds", Symbol::Remainder, Period, remainder_bounds},
    {"remainder_digits", Symbol::Remainder, Digits, digits_commute},
    {"quotient_nearby", Symbol::Quotient, Pair, division_nearby},
    {"quotient_less", Symbol::Quotient, Pair, division_order},
    {"quotient_nested", Symbol::Quotient, Point, [](Builtin f, Term n, Term m, Term k) { return when(ge(m, 1) && ge(k, 1), {eq(f(n, m * k), f(f(n, m), k))}); }},
    {"pow_range", Symbol::Power, Range, power_range},
    {"pow_step", Symbol::Power, Recurrence, [](Builtin f, Term base, Term i) { return when(ge(i, 1), {eq(f(base, i), base * f(base, i - 1))}); }},
    {"pow_less", Symbol::Power, SameBase, [](Builtin f, Term base, Term i, Term j) { return when(i->store->all({ge(base, 1), ge(i, 0), lt(i, j)}), {le(f(base, i) * base, f(base, j))}); }},
    {"pow_successor", Symbol::Power, SameBase, [](Builtin f, Term base, Term i, Term j) { return when(ge(i, 0) && eq(i + 1, j), {eq(f(base, i) * base, f(base, j))}); }},
    {"isqrt_range", Symbol::Isqrt, Range, [](Builtin f, Term n) { return when(ge(n, 0), {ge(f(n), 0), le(f(n), n), le(f(n) * f(n), n), lt(n, (f(n) + 1) * (f(n) + 1))}); }},
    {"isqrt_compared", Symbol::Isqrt, Polynomials, isqrt_compared},
    {"isqrt_monotone", Symbol::Isqrt, Pair, monotone},
    {"gcd_range", Symbol::Gcd, Range, gcd_range},
    {"gcd_step", Symbol::Gcd, Recurrence, [](Builtin f, Term a, Term b) { return when(ge(b, 1), {eq(f(a, b), f(b, remainder(a, b)))}); }},
    {"gcd_commutes", Symbol::Gcd, Pair, commutes},
    {"lcm_range", Symbol::Lcm, Range, lcm_range},
    {"lcm_of_equals", Symbol::Lcm, Range, [](Builtin f, Term a, Term b) { return when(eq(absolute(a), absolute(b)), {eq(f(a, b), absolute(a))}); }},
    {"lcm_times_gcd", Symbol::Lcm, Recurrence, lcm_times_gcd},
    {"lcm_commutes", Symbol::Lcm, Pair, commutes},

    {"xor_range", Symbol::Xor, Range, [](Builtin f, Term a, Term b) { const Term c = f(a, b); return when(naturals(a, b), {le(c, a + b), le(a - b, c), le(b - a, c), when(eq(a, b), {le(c, 0)})}); }},
    {"xor_step", Symbol::Xor, Recurrence, [](Builtin f, Term a, Term b) { return when(naturals(a, b), {eq(f(a, b), on_halves(f, a, b) + modulo(a + b, 2))}); }},
    {"xor_commutes", Symbol::Xor, Pair, commutes},
    {"bit_and_range", Symbol::BitAnd, Range, [](Builtin f, Term a, Term b) { const Term c = f(a, b); return when(naturals(a, b), {ge(c, 0), le(c, a), le(c, b), when(eq(a, b), {eq(c, a)})}); }},
    {"bit_and_step", Symbol::BitAnd, Recurrence, [](Builtin f, Term a, Term b) { return when(naturals(a, b), {eq(f(a, b), on_halves(f, a, b) + minimum(modulo(a, 2), modulo(b, 2)))}); }},
    {"bit_and_commutes", Symbol::BitAnd, Pair, commutes},
    {"bit_or_range", Symbol::BitOr, Range, [](Builtin f, Term a, Term b) { const Term c = f(a, b); return when(naturals(a, b), {le(a, c), le(b, c), le(c, a + b), when(eq(a, b), {eq(c, a)})}); }},
    {"bit_or_step", Symbol::BitOr, Recurrence, [](Builtin f, Term a, Term b) { return when(naturals(a, b), {eq(f(a, b), on_halves(f, a, b) + maximum(modulo(a, 2), modulo(b, 2)))}); }},
    {"bit_or_commutes", Symbol::BitOr, Pair, commutes},

    {"ctz_range", Symbol::Ctz, Range, [](Builtin f, Term n, Term base) { const Term zeros = f(n, base); return when(at_least(n, 1, base), {ge(zeros, 0), lt(zeros, n), iff(ge(zeros, 1), is_zero(remainder(n, base)))}); }},
    {"ctz_step", Symbol::Ctz, Recurrence, [](Builtin f, Term n, Term base) { return when(at_least(n, 1, base) && is_zero(remainder(n, base)), {eq(f(n, base), f(quotient(n, base), base) + 1)}); }},
    {"ctz_exactly", Symbol::Ctz, Point, ctz_exactly},
    {"digit_sum_range", Symbol::DigitSum, Range, digits_range},
    {"digit_sum_step", Symbol::DigitSum, Recurrence, [](Builtin f, Term n, Term base) { return when(at_least(n, 0, base), {eq(f(n, base), f(quotient(n, base), base) + remainder(n, base))}); }},
    {"digit_count_range", Symbol::DigitCount, Range, digits_range},
    {"digit_count_step", Symbol::DigitCount, Recurrence, [](Builtin f, Term n, Term base) { return when(at_least(n, 1, base), {eq(f(n, base), f(quotient(n, base), base) + 1)}); }},
    {"digit_count_monotone", Symbol::DigitCount, SameBase, [](Builtin f, Term base, Term a, Term b) { return when(at_least(a, 0, base) && le(a, b), {le(f(a, base), f(b, base))}); }},
    {"is_power_range", Symbol::IsPower, Range, [](Builtin f, Term n, Term base) { return when(le(n, 1) && ge(base, 2), {iff(f(n, base), eq(n, 1))}); }},
    {"is_power_step", Symbol::IsPower, Recurrence, [](Builtin f, Term n, Term base) { return when(at_least(n, 2, base), {iff(f(n, base), is_zero(remainder(n, base)) && f(quotient(n, base), base))}); }},

    {"floor_phi_range", Symbol::FloorPhi, Range, floor_phi_range},
    {"floor_phi_compared", Symbol::FloorPhi, Polynomials, floor_phi_compared},
    {"floor_phi_monotone", Symbol::FloorPhi, Pair, monotone},
    {"fib_range", Symbol::Fib, Range, [](Builtin f, Term i) { return when(ge(i, 0), {le(i - 1, f(i)), iff(ge(i, 1), ge(f(i), 1)), when(le(i, 5), {ge(f(i), 0), le(f(i), i)})}); }},
    {"fib_step", Symbol::Fib, Recurrence, [](Builtin f, Term i) { return when(ge(i, 2), {eq(f(i), f(i - 1) + f(i - 2))}); }},
    {"fib_monotone", Symbol::Fib, Pair, monotone},
    {"least_fib_range", Symbol::LeastFib, Range, [](Builtin f, Term n) { return when(ge(n, 1), {ge(f(n), 1), le(f(n), n)}); }},
    {"is_prime_range", Symbol::IsPrime, Range, [](Builtin f, Term n) { return when(f(n), {ge(n, 2), eq(n, 2) || is_odd(n)}); }},
});

}  // namespace

std::span<const Axiom> axioms() {
  static const std::vector<Axiom> all =
      concatenated<Axiom>({table.begin(), table.end()}, {number_theory_axioms().begin(), number_theory_axioms().end()});
  return all;
}

Term Axiom::at(const Terms& arguments) const {
  GAMEPROOF_REQUIRE(arguments.size() == arity());
  const Builtin f = {symbol.value_or(Symbol{})};
  const Terms& x = arguments;
  if (arity() == 1) return std::get<0>(statement)(f, x[0]);
  if (arity() == 2) return std::get<1>(statement)(f, x[0], x[1]);
  if (arity() == 3) return std::get<2>(statement)(f, x[0], x[1], x[2]);
  return std::get<3>(statement)(f, x[0], x[1], x[2], x[3]);
}

}  // namespace gameproof::smt
