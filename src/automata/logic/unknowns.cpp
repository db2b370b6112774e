#include "automata/logic/unknowns.hpp"

#include <algorithm>

namespace gameproof::automata {
namespace {

/// Each further modulus multiplies the states.
constexpr int greatest_modulus = 5;
constexpr int greatest_exponent = 4;
/// Any operator is tabulated for arguments up to this many times the precision.
constexpr int table_factor = 8;

}  // namespace

Term Unknowns::integer(Op op, const Terms& args) {
  if (std::optional<Term> exact = if_expressible([&] { return operators_.integer(op, args); })) return *exact;
  if (op == Op::Multiply && args.size() > 2) return product(args);

  const Dfa given = operators_.defined(args);
  const Scope::Guard guard(scope_, given);
  const Linears values = values_of(args);
  const bool is_small_power =
      op == Op::Power && values[1].is_constant() && values[1].constant >= 2 && values[1].constant <= greatest_exponent;
  Term result = is_small_power ? product(Terms(values[1].constant.small(), args[0])) : stand_in(op, values);
  result.defined = algebra_.both(given, result.defined);
  return result;
}

Dfa Unknowns::test(Op op, const Terms& args) {
  if (op != Op::Divides && op != Op::IsPrime) return operators_.test(op, args);
  if (std::optional<Dfa> exact = if_expressible([&] { return operators_.test(op, args); })) return *exact;

  const Dfa given = operators_.defined(args);
  Scope::Guard guard(scope_, given);
  const auto equals = [&](const Term& term, int value) {
    return operators_.test(Op::Equal, {term, operators_.total(number(value))});
  };
  if (op == Op::IsPrime) return algebra_.within(given, equals(stand_in(op, values_of(args)), 1), undefined);

  const Term divisor = are_never_negative({args[0].value}) ? args[0] : operators_.integer(Op::Abs, {args[0]});
  const Dfa is_positive = scope_.at_most(number(1), divisor.value);  // 0 divides nothing.
  guard.assume(is_positive);
  const Dfa leaves_nothing = equals(integer(Op::Remainder, {args[1], divisor}), 0);
  return algebra_.within(given, algebra_.both(is_positive, leaves_nothing), undefined);
}

Term Unknowns::product(const Terms& factors) {
  Term result = factors[0];
  for (std::size_t i = 1; i < factors.size(); ++i) result = integer(Op::Multiply, {result, factors[i]});
  return result;
}

Term Unknowns::stand_in(Op op, const Linears& args) {
  const bool is_natural = op == Op::Remainder || op == Op::Gcd || op == Op::Lcm || op == Op::Isqrt || op == Op::IsPrime;
  const bool is_quotient = op == Op::FloorDivide || op == Op::CeilDivide;
  const bool keeps_sign = is_quotient || op == Op::Power;
  const bool is_signed = !is_natural && !(keeps_sign && are_never_negative({args[0]})) &&
                         !(op == Op::Multiply && are_never_negative(args));
  const Linear result = fresh(is_signed);

  Dfas facts;
  if (op == Op::Multiply) {
    facts = facts_of_product(args[0], args[1], result);
  } else if (is_quotient) {
    facts = facts_of_quotient(op == Op::CeilDivide ? args[0] + args[1] - 1 : args[0], args[1], result, is_signed);
  } else if (op == Op::Remainder) {
    facts = facts_of_remainder(args[0], args[1], result);
  } else {
    if (op == Op::Gcd) facts = facts_of_gcd(args[0], args[1], result);
    if (op == Op::IsPrime) facts = facts_of_primality(args[0], result);
    if (op == Op::Isqrt) facts = facts_of_root(args[0], result);
    const auto is_small = [&](const Linear& arg) { return is_between(arg, 0, table_factor * precision_); };
    // The values of a power would be too many, and too large.
    if (op != Op::Power) facts.push_back(exact_within(algebra_.all(mapped(args, is_small)), op, args, result));
  }
  return {result, algebra_.all(std::move(facts))};
}

/// Inside a set that keeps an argument small, the operator may lie within the logic after all.
Dfa Unknowns::exact_within(const Dfa& set, Op op, const Linears& args, const Linear& result) {
  const Scope::Guard guard(scope_, set);
  const Terms terms = mapped(args, [&](const Linear& arg) { return operators_.total(arg); });
  const auto is_right = [&] {
    if (op == Op::IsPrime) return iff(algebra_.where(operators_.test(op, terms), yes), scope_.equal(result, number(1)));
    const Term exact = operators_.integer(op, terms);
    return implies(exact.defined, scope_.equal(result, exact.value));
  };
  return implies(set, if_expressible(is_right).value_or(algebra_.truth(true)));
}

Dfas Unknowns::facts_of_product(const Linear& x, const Linear& y, const Linear& result) {
  Dfas facts;
  for (int factor = 0; factor <= precision_; ++factor) {
    facts.push_back(implies(scope_.equal(x, number(factor)), scope_.equal(result, factor * y)));
    if (x != y) facts.push_back(implies(scope_.equal(y, number(factor)), scope_.equal(result, factor * x)));
  }
  // (x - c) * (y - c) is not negative where neither factor is.
  const int c = precision_ + 1;
  facts.push_back(implies(scope_.are_natural({x - c, y - c}), scope_.at_most(c * (x + y) - c * c, result)));
  for (const int modulus : moduli()) {
    const auto rest = [&](const Linear& factor) { return operators_.total(scope_.remainder(factor, modulus)); };
    facts.push_back(is_multiple(result - operators_.integer(Op::Multiply, {rest(x), rest(y)}).value, modulus));
  }
  return facts;
}

/// Of floor(x / y), which is defined only for y >= 1.
Dfas Unknowns::facts_of_quotient(const Linear& x, const Linear& y, const Linear& result, bool is_signed) {
  Dfas facts;
  for (int q = is_signed ? -precision_ : 1; q <= precision_ + 1; ++q) {
    facts.push_back(iff(scope_.at_most(number(q), result), scope_.at_most(q * y, x)));
  }
  if (precision_ == 1) return facts;  // The others tie the result to the digits of x, which costs far more states.
  facts.push_back(exact_within(is_between(y, 1, precision_), Op::FloorDivide, {x, y}, result));
  const int c = precision_ + 1;
  facts.push_back(implies(scope_.are_natural({x, y - c}), scope_.at_most(c * result, x)));
  return facts;
}

/// Of x % y, which is defined only for y >= 1.
Dfas Unknowns::facts_of_remainder(const Linear& x, const Linear& y, const Linear& result) {
  Dfas facts = {scope_.at_most(result + 1, y)};
  for (int q = 0; q <= precision_; ++q) {
    const Linear rest = x - q * y;
    facts.push_back(implies(scope_.are_natural({rest, y - 1 - rest}), scope_.equal(result, rest)));
  }
  facts.push_back(exact_within(is_between(y, 1, precision_), Op::Remainder, {x, y}, result));
  for (const int modulus : moduli()) {
    facts.push_back(implies(is_multiple(y, modulus), is_multiple(x - result, modulus)));
  }
  return facts;
}

Dfas Unknowns::facts_of_gcd(const Linear& x, const Linear& y, const Linear& result) {
  Dfas facts;
  // It divides each of these.
  for (const Linear& multiple : {x, y, x - y, y - x}) {
    facts.push_back(implies(scope_.at_most(number(1), multiple), scope_.are_natural({result - 1, multiple - result})));
  }
  for (const auto& [one, other] : {std::pair(x, y), std::pair(y, x)}) {
    const Dfa is_plain = algebra_.either(scope_.equal(other, {}), scope_.equal(other, one));
    facts.push_back(implies(algebra_.both(scope_.is_natural(one), is_plain), scope_.equal(result, one)));
  }
  for (const int modulus : moduli()) {
    facts.push_back(iff(is_multiple(result, modulus), algebra_.both(is_multiple(x, modulus), is_multiple(y, modulus))));
  }
  return facts;
}

/// The result is 1 for a prime, and otherwise 0.
Dfas Unknowns::facts_of_primality(const Linear& x, const Linear& result) {
  Dfas composite = {scope_.at_most(x, number(1))};
  for (const int modulus : moduli()) {
    composite.push_back(algebra_.both(scope_.at_most(number(modulus + 1), x), is_multiple(x, modulus)));
  }
  return {scope_.at_most(result, number(1)), implies(algebra_.any(std::move(composite)), scope_.equal(result, {}))};
}

Dfas Unknowns::facts_of_root(const Linear& x, const Linear& result) {
  const int c = precision_ + 1;
  Dfas facts = {scope_.at_most(2 * c * result - c * c, x)};  // As (result - c) ^ 2 is not negative.
  for (int root = 1; root <= 2 * c; ++root) {
    facts.push_back(iff(scope_.at_most(number(root), result), scope_.at_most(number(root * root), x)));
  }
  return facts;
}

Linear Unknowns::fresh(bool is_signed) {
  const auto next = [&] { return on_track(tracks_.emplace_back(scope_.new_track())); };
  const Linear positive = next();
  return is_signed ? positive - next() : positive;
}

bool Unknowns::are_never_negative(const Linears& values) { return scope_.is_implied(scope_.are_natural(values)); }

Dfa Unknowns::implies(const Dfa& condition, const Dfa& consequence) {
  return algebra_.either(algebra_.negation(condition), consequence);
}

Dfa Unknowns::iff(const Dfa& left, const Dfa& right) {
  return algebra_.combine(left, right, [](Output one, Output other) { return one == other ? yes : no; });
}

Dfa Unknowns::is_multiple(const Linear& value, int modulus) {
  return scope_.equal(scope_.remainder(value, modulus), {});
}

Dfa Unknowns::is_between(const Linear& value, int least, int greatest) {
  return scope_.are_natural({value - least, number(greatest) - value});
}

std::vector<int> Unknowns::moduli() const {
  std::vector<int> all;
  for (int modulus = 2; modulus <= std::min(precision_, greatest_modulus); ++modulus) all.push_back(modulus);
  return all;
}

}  // namespace gameproof::automata
