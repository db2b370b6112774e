// Normal forms for integer terms and comparisons: sums of monomials, with common factors and multiples taken out.
#include <algorithm>

#include "smt/terms/term.hpp"

namespace gameproof::smt {
namespace {

/// A product is multiplied out only up to this many monomials, and this degree.
constexpr std::size_t most_monomials = 64;
constexpr std::size_t greatest_degree = 16;
constexpr std::size_t most_compared_literals = 24;

Term monomial(Term a, Term b) {
  Terms factors = concatenated(operands_of(Kind::Product, a), operands_of(Kind::Product, b));
  if (factors.size() > greatest_degree) factors = {a, b};
  std::ranges::sort(factors, older);
  return a->store->intern({.kind = Kind::Product, .args = std::move(factors)});
}

Term comparison(TermStore& store, Kind kind, Linear form) {
  return store.intern({.kind = kind, .is_truth = true, .args = {from_linear(store, std::move(form))}});
}

/// (x + c) % m == r becomes x % m == (r - c) % m, so that the options of a position share one remainder.
Term has_remainder(Term remainder, const Integer& wanted) {
  TermStore& store = *remainder->store;
  const Integer& modulus = remainder->value;
  if (wanted < 0 || wanted >= modulus) return store.truth(false);
  const Integer shift = linear(remainder[0]).constant;
  if (shift != 0) return eq(modulo(remainder[0] - shift, modulus), floor_remainder(wanted - shift, modulus));
  if (modulus == 2 && wanted == 1) return !is_zero(remainder);
  return comparison(store, Kind::Zero, {{{remainder, 1}}, -wanted});
}

/// A comparison of some sum with a number, as the conjunct that it amounts to.
struct Comparison {
  enum class Sense : std::uint8_t { AtMost, AtLeast, Equal, Unequal };
  Term side;
  Sense sense;
  Integer limit;
  std::size_t place;

  bool allows(const Integer& value) const {
    if (sense == Sense::AtMost) return value <= limit;
    return sense == Sense::AtLeast ? value >= limit : (value == limit) == (sense == Sense::Equal);
  }
};

/// Whether two sides differ only by a number.
bool is_parallel(Term a, Term b) {
  if (a->kind == Kind::Sum && b->kind == Kind::Sum) return a->args == b->args && a->coefficients == b->coefficients;
  if (b->kind == Kind::Sum) std::swap(a, b);
  return a->kind == Kind::Sum ? a->args.size() == 1 && a[0] == b && a->coefficients[0] == 1 : a == b;
}

/// Whether `a` implies `b`, and whether it contradicts it.
std::pair<bool, bool> consequences(const Comparison& a, const Comparison& b) {
  using Sense = Comparison::Sense;
  if (a.sense == Sense::Equal) return {b.allows(a.limit), !b.allows(a.limit)};
  if (a.sense == Sense::Unequal) return {false, false};
  if (b.sense == Sense::Unequal) return {!a.allows(b.limit), false};
  return a.sense == b.sense ? std::pair(b.allows(a.limit), false) : std::pair(false, !a.allows(b.limit));
}

}  // namespace

bool drop_redundant_comparisons(Terms& literals, bool is_conjunction) {
  using Sense = Comparison::Sense;
  if (literals.size() < 2 || literals.size() > most_compared_literals) return true;
  std::vector<Comparison> comparisons;
  for (std::size_t i = 0; i < literals.size(); ++i) {
    const Term atom = literals[i]->kind == Kind::Not ? literals[i][0] : literals[i];
    if (!is_comparison(atom)) continue;
    const bool holds = (atom == literals[i]) == is_conjunction;  // An Or is the negation of an And of negations.
    const Integer limit = atom[0]->kind == Kind::Sum ? -atom[0]->value : 0;
    if (atom->kind == Kind::Zero) {
      comparisons.push_back({atom[0], holds ? Sense::Equal : Sense::Unequal, limit, i});
    } else {
      comparisons.push_back({atom[0], holds ? Sense::AtMost : Sense::AtLeast, holds ? limit : limit + 1, i});
    }
  }
  Terms redundant;
  for (const Comparison& a : comparisons) {
    for (const Comparison& b : comparisons) {
      if (&a == &b || !is_parallel(a.side, b.side)) continue;
      const auto [is_implied, is_contradicted] = consequences(a, b);
      if (is_contradicted) return false;
      if (is_implied) redundant.push_back(literals[b.place]);
    }
  }
  for (const Term literal : redundant) std::erase(literals, literal);
  return true;
}

Integer take_common_factor(Linear& form) {
  Integer factor = 0;
  for (const auto& part : form.parts) factor = gcd(factor, part.second);
  for (auto& part : form.parts) part.second = floor_divide(part.second, factor);
  return factor;
}

Linear linear(Term term) {
  if (is_number(term)) return {{}, term->value};
  if (term->kind != Kind::Sum) return {{{term, 1}}, 0};
  Linear form = {.constant = term->value};
  form.parts.reserve(term->args.size());
  for (std::size_t i = 0; i < term->args.size(); ++i) form.parts.emplace_back(term[i], term->coefficients[i]);
  return form;
}

Term from_linear(TermStore& store, Linear form) {
  std::vector<std::pair<Term, Integer>> flat;
  for (const auto& [term, factor] : form.parts) {
    if (term->kind != Kind::Number && term->kind != Kind::Sum) {
      flat.emplace_back(term, factor);
      continue;
    }
    form.constant += factor * term->value;
    for (std::size_t i = 0; i < term->args.size(); ++i) flat.emplace_back(term[i], factor * term->coefficients[i]);
  }
  std::ranges::sort(flat, older, &std::pair<Term, Integer>::first);
  Node node = {.kind = Kind::Sum, .value = std::move(form.constant)};
  for (std::size_t i = 0; i < flat.size();) {
    const Term atom = flat[i].first;
    Integer coefficient = 0;
    for (; i < flat.size() && flat[i].first == atom; ++i) coefficient += flat[i].second;
    if (coefficient == 0) continue;
    node.args.push_back(atom);
    node.coefficients.push_back(std::move(coefficient));
  }
  if (node.args.empty()) return store.number(node.value);
  if (node.args.size() == 1 && node.coefficients[0] == 1 && node.value == 0) return node.args[0];
  return store.intern(std::move(node));
}

Term TermStore::sum(const Terms& parts) {
  return from_linear(*this, {mapped(parts, [](Term part) { return std::pair<Term, Integer>(part, 1); }), 0});
}

Term operator+(Term a, Term b) { return from_linear(*a->store, {{{a, 1}, {b, 1}}, 0}); }
Term operator-(Term a, Term b) { return from_linear(*a->store, {{{a, 1}, {b, -1}}, 0}); }
Term operator+(Term a, const Integer& b) { return b == 0 ? a : from_linear(*a->store, {{{a, 1}}, b}); }
Term operator*(Term a, const Integer& b) { return from_linear(*a->store, {{{a, b}}, 0}); }

Term operator*(Term a, Term b) {
  if (is_number(a)) return b * a->value;
  if (is_number(b)) return a * b->value;
  const Linear left = linear(a);
  const Linear right = linear(b);
  if (left.parts.size() * right.parts.size() > most_monomials) return monomial(a, b);
  Linear product = {{{b, left.constant}}, 0};
  for (const auto& [x, p] : left.parts) {
    product.parts.emplace_back(x, p * right.constant);
    for (const auto& [y, q] : right.parts) product.parts.emplace_back(monomial(x, y), p * q);
  }
  return from_linear(*a->store, std::move(product));
}

Term divide(Term dividend, const Integer& divisor) {
  GAMEPROOF_REQUIRE(divisor > 0);
  TermStore& store = *dividend->store;
  const Linear form = linear(dividend);
  Linear whole = {{}, floor_divide(form.constant, divisor)};
  Linear rest = {{}, floor_remainder(form.constant, divisor)};
  // A square such as (x - y)^2 stays in one piece, and the halves of t(t + 1) and t(t + 3) share their quotient.
  const bool is_nonlinear = std::ranges::any_of(form.parts, [&](const auto& part) {
    return part.first->kind == Kind::Product && floor_remainder(part.second, divisor) != 0;
  });
  for (const auto& [atom, coefficient] : form.parts) {
    if (is_nonlinear && atom->kind == Kind::Product) {
      rest.parts.emplace_back(atom, coefficient);
    } else if (is_nonlinear || floor_remainder(coefficient, divisor) == 0) {
      whole.parts.emplace_back(atom, floor_divide(coefficient, divisor));
      if (is_nonlinear) rest.parts.emplace_back(atom, floor_remainder(coefficient, divisor));
    } else {
      rest.parts.emplace_back(atom, coefficient);
    }
  }
  if (rest.parts.size() == 1 && rest.parts[0].second == 1 && rest.parts[0].first->kind == Kind::Divide) {
    const Term inner = rest.parts[0].first;  // floor((floor(x / a) + c) / b) is floor((x + a * c) / (a * b)).
    whole.parts.emplace_back(divide(inner[0] + rest.constant * inner->value, inner->value * divisor), 1);
  } else if (!rest.parts.empty()) {
    const Term inner = from_linear(store, std::move(rest));
    whole.parts.emplace_back(store.intern({.kind = Kind::Divide, .value = divisor, .args = {inner}}), 1);
  }
  return from_linear(store, std::move(whole));
}

Term modulo(Term dividend, const Integer& divisor) {
  GAMEPROOF_REQUIRE(divisor > 0);
  Linear form = linear(dividend);
  form.constant = floor_remainder(form.constant, divisor);
  for (auto& part : form.parts) {
    part.second = floor_remainder(part.second, divisor);
    if (part.second * 2 > divisor) part.second -= divisor;
  }
  const Term rest = from_linear(*dividend->store, std::move(form));
  return is_number(rest) ? rest : rest->store->intern({.kind = Kind::Modulo, .value = divisor, .args = {rest}});
}

Term minimum(Term a, Term b) { return choose(le(a, b), a, b); }
Term maximum(Term a, Term b) { return choose(le(a, b), b, a); }
Term absolute(Term a) { return choose(ge(a, 0), a, -a); }

Term is_zero(Term term) {
  TermStore& store = *term->store;
  if (is_number(term)) return store.truth(term->value == 0);
  Linear form = linear(term);
  if (form.parts[0].second < 0) return is_zero(-term);
  const Integer factor = take_common_factor(form);
  if (floor_remainder(form.constant, factor) != 0) return store.truth(false);
  form.constant = floor_divide(form.constant, factor);
  if (form.parts.size() == 1) {
    const Term atom = form.parts[0].first;
    if (atom->kind == Kind::Modulo) return has_remainder(atom, -form.constant);
    if (is_call(atom, Symbol::Xor) && form.constant == 0) return eq(atom[0], atom[1]);
  }
  return comparison(store, Kind::Zero, std::move(form));
}

Term at_most_zero(Term term) {
  if (is_number(term)) return term->store->truth(term->value <= 0);
  Linear form = linear(term);
  if (form.parts[0].second < 0) return !at_most_zero(from_linear(*term->store, {{{term, -1}}, 1}));
  const Integer factor = take_common_factor(form);
  form.constant = ceil_divide(form.constant, factor);
  return comparison(*term->store, Kind::AtMostZero, std::move(form));
}

std::pair<Linear, Linear> sides_of(Term comparison) {
  const Linear form = linear(comparison[0]);
  Linear left;
  Linear right = {{}, -form.constant};
  for (const auto& [atom, factor] : form.parts) (factor > 0 ? left : right).parts.emplace_back(atom, abs(factor));
  return {left, right};
}

std::optional<Term> inequality(Term literal) {
  if (literal->kind == Kind::AtMostZero) return literal[0];
  if (literal->kind == Kind::Not && literal[0]->kind == Kind::AtMostZero) return -literal[0][0] + 1;
  return std::nullopt;
}

}  // namespace gameproof::smt
