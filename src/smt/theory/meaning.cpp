// A new operator needs one case here: its translation to existing terms, or else to a new Symbol.
#include "smt/theory/meaning.hpp"

#include <span>

#include "smt/terms/builtins.hpp"

namespace gameproof::smt {
namespace {

using Args = const Terms&;

/// As a balanced tree, so that a long list gives a shallow term.
Term combine(std::span<const Term> terms, Term (*join)(Term, Term)) {
  if (terms.size() == 1) return terms[0];
  const Term left = combine(terms.first(terms.size() / 2), join);
  return join(left, combine(terms.subspan(terms.size() / 2), join));
}

template <Symbol Applied>
Term applied(Args x) {
  return builtin(Applied, x);
}

template <Symbol Applied>
Term in_base_two(Args x) {
  return builtin(Applied, {x[0], x[0]->store->number(2)});
}

Term exclusive_or(Term a, Term b) { return builtin(Symbol::Xor, {a, b}); }
Term rounded_up(Args x) { return builtin(Symbol::Quotient, {x[0] + x[1] - 1, x[1]}); }
Term digit(Args x) {
  return modulo(builtin(Symbol::Quotient, {x[0], builtin(Symbol::Power, {x[2], x[1]})}), x[2]->value);
}

/// The root is irrational, so below 0 the product is never whole.
Term floor_root(Args x) {
  const Term root = builtin(Symbol::Isqrt, {x[0] * x[0] * x[1]});
  return choose(ge(x[0], 0), root, -root - 1);
}

Term divides(Term divisor, Term n) {
  const auto goes_into = [&](Term positive) {
    const Term is_positive = ge(positive, 1);
    return is_false(is_positive) ? is_positive : is_positive && is_zero(builtin(Symbol::Remainder, {n, positive}));
  };
  const Term as_it_is = goes_into(divisor);
  return as_it_is || goes_into(-divisor);
}

constexpr bool opaque = true;

}  // namespace

Meaning meaning_of(Op op) {
  using enum Domain;
  switch (op) {
    case Op::Negate: return {Everywhere, [](Args x) { return -x[0]; }};
    case Op::Add: return {Everywhere, [](Args x) { return x[0]->store->sum(x); }};
    case Op::Multiply: return {Everywhere, [](Args x) { return combine(x, operator*); }};
    case Op::Remainder: return {PositiveDivisor, applied<Symbol::Remainder>};
    case Op::FloorDivide: return {PositiveDivisor, applied<Symbol::Quotient>};
    case Op::CeilDivide: return {PositiveDivisor, rounded_up};
    case Op::Power: return {NaturalExponent, applied<Symbol::Power>, opaque};
    case Op::Abs: return {Everywhere, [](Args x) { return absolute(x[0]); }};
    case Op::Min: return {Everywhere, [](Args x) { return combine(x, minimum); }};
    case Op::Max: return {Everywhere, [](Args x) { return combine(x, maximum); }};
    case Op::Isqrt: return {Naturals, applied<Symbol::Isqrt>, opaque};
    case Op::Gcd: return {Everywhere, applied<Symbol::Gcd>, opaque};
    case Op::Lcm: return {Everywhere, applied<Symbol::Lcm>, opaque};
    case Op::Xor: return {Naturals, [](Args x) { return combine(x, exclusive_or); }, opaque};
    case Op::BitAnd: return {Naturals, applied<Symbol::BitAnd>, opaque};
    case Op::BitOr: return {Naturals, applied<Symbol::BitOr>, opaque};
    case Op::Popcount: return {Naturals, in_base_two<Symbol::DigitSum>, opaque};
    case Op::BitLength: return {Naturals, in_base_two<Symbol::DigitCount>, opaque};
    case Op::Ctz: return {Positives, applied<Symbol::Ctz>, opaque};
    case Op::Digit: return {Naturals, digit, opaque};
    case Op::DigitSum: return {Naturals, applied<Symbol::DigitSum>, opaque};
    case Op::DigitCount: return {Naturals, applied<Symbol::DigitCount>, opaque};
    case Op::IsPower: return {Everywhere, applied<Symbol::IsPower>, opaque};
    case Op::FloorPhi: return {Naturals, applied<Symbol::FloorPhi>, opaque};
    case Op::FloorRoot: return {Everywhere, floor_root, opaque};
    case Op::Fib: return {Naturals, applied<Symbol::Fib>, opaque};
    case Op::LeastFib: return {Positives, applied<Symbol::LeastFib>, opaque};
    case Op::IsPrime: return {Everywhere, applied<Symbol::IsPrime>, opaque};
    case Op::Even: return {Everywhere, [](Args x) { return is_zero(modulo(x[0], 2)); }};
    case Op::Odd: return {Everywhere, [](Args x) { return !is_zero(modulo(x[0], 2)); }};
    case Op::Iff:
    case Op::Equal: return {Everywhere, [](Args x) { return eq(x[0], x[1]); }};
    case Op::NotEqual: return {Everywhere, [](Args x) { return !eq(x[0], x[1]); }};
    case Op::Less: return {Everywhere, [](Args x) { return lt(x[0], x[1]); }};
    case Op::LessEqual: return {Everywhere, [](Args x) { return le(x[0], x[1]); }};
    case Op::Greater: return {Everywhere, [](Args x) { return lt(x[1], x[0]); }};
    case Op::GreaterEqual: return {Everywhere, [](Args x) { return le(x[1], x[0]); }};
    case Op::Divides: return {Everywhere, [](Args x) { return divides(x[0], x[1]); }};
    case Op::InRange: return {Everywhere, [](Args x) { return x[0]->store->all({le(x[1], x[0]), le(x[0], x[2])}); }};
    case Op::Not: return {Everywhere, [](Args x) { return !x[0]; }};
    case Op::And: return {Everywhere, [](Args x) { return x[0]->store->all(x); }};
    case Op::Or: return {Everywhere, [](Args x) { return x[0]->store->any(x); }};
    case Op::Implies: return {Everywhere, [](Args x) { return implies(x[0], x[1]); }};
    case Op::If: return {Everywhere, [](Args x) { return choose(x[0], x[1], x[2]); }};

    case Op::Call: return {OfTheDef};
    case Op::Count:
    case Op::Sum: return {FiniteRange, nullptr, opaque};
    case GAMEPROOF_VALUE_QUERIES: return {GamePositions};
    case Op::Number:
    case Op::Truth:
    case Op::Variable:
    case Op::InSet:
    case Op::Forall:
    case Op::Exists:
    case Op::Tuple:
    case Op::Heaps:
    case Op::Position:
    case Op::Legal: return {Everywhere};
    case Op::Irrational:
    case Op::Let:
    case GAMEPROOF_LIST_OPERATORS: break;
  }
  throw InternalFault("the SMT prover met a `let` or a list, which should have been reduced to integers");
}

}  // namespace gameproof::smt
