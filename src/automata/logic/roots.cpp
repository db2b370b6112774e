// Floors of terms with a square root, in a recurrence whose slope r = (p + sqrt(p * p + 4 * q)) / 2 has the same root.
//
// Such a term is nearly always a function of one integer term. Its graph is made first, on two tracks of its own: that
// is far cheaper than taking the same steps among all the tracks of a formula.
#include "automata/logic/roots.hpp"

#include <fmt/core.h>

#include "automata/machine/slope.hpp"

namespace gameproof::automata {
namespace {

/// Beyond this, the automaton of the slope costs more work than a claim has.
constexpr std::int32_t greatest_p = 16;

Integer discriminant(Numeration numeration) { return numeration.p * numeration.p + 4 * numeration.q; }

bool fits(Numeration numeration, const Integer& c) {
  if (!has_automatic_slope(numeration)) return false;
  const Integer root = isqrt(c * discriminant(numeration));
  return root * root == c * discriminant(numeration);
}

/// Throws Unsupported unless `current` fits, and asks for the one with the fewest digits that does.
void require_fit(Numeration current, const Integer& c) {
  if (fits(current, c)) return;
  for (std::int32_t p = 1; p <= greatest_p; ++p) {
    for (const std::int32_t q : {1, -1}) {
      if (!is_admissible_recurrence(p, q) || !fits(recurrence(p, q), c)) continue;
      throw Unsupported("it mixes " + describe(recurrence(p, q)) + " with " + describe(current), recurrence(p, q));
    }
  }
  throw Unsupported(
      fmt::format("no numeration of the automata fits sqrt({0}): neither p * p + 4 nor p * p - 4 is {0} times a square "
                  "for p <= {1}",
                  c.to_string(), greatest_p));
}

Integer common_factor(const Values& numbers) {
  Integer common = 0;
  for (const Integer& n : numbers) common = gcd(common, n);
  return common;
}

/// Each number in it is rounded down.
Linear divided(Linear sum, const Integer& divisor) {
  sum.constant = floor_divide(sum.constant, divisor);
  for (Linear::Part& part : sum.parts) part.coefficient = floor_divide(part.coefficient, divisor);
  return sum;
}

/// The function of n that is floor((sqrt(c) * (roots * n + first_roots) + wholes * n + first_whole) / divisor).
struct Beatty {
  Integer c;
  Integer roots;  // Not 0.
  Integer first_roots;
  Integer wholes;
  Integer first_whole;
  Integer divisor = 1;

  bool rises() const { return (roots * abs(roots) * c + wholes * abs(wholes)).sign() > 0; }
  Beatty mirrored() const { return {c, -roots, first_roots, -wholes, first_whole, divisor}; }
  Integer at_zero() const { return floor_divide(floor_root_of(first_roots, c) + first_whole, divisor); }
};

/// Where `value` is floor((r * multiple + addend) / divisor). Below 0, r * multiple is never whole.
Dfa is_floor(const Linear& value, const Linear& multiple, const Linear& addend, const Integer& divisor, Scope& scope) {
  Algebra& algebra = scope.algebra();
  const auto holds_with = [&](const Linear& rounded) {
    const Linear rest = rounded + addend - divisor * value;
    if (divisor == 1) return scope.equal(rest, {});
    return algebra.both(scope.is_natural(rest), scope.at_most(rest + 1, number(divisor)));
  };
  const Dfa slope = scope.atoms().floor_slope();
  const Dfa is_natural = scope.is_natural(multiple);
  Dfa upwards = algebra.both(is_natural, holds_with(scope.image(slope, {multiple})));
  if (is_natural->is_always(yes)) return upwards;
  const Dfa downwards = holds_with(number(-1) - scope.image(slope, {Linear{} - multiple}));
  return algebra.either(upwards, algebra.minus(downwards, is_natural));
}

/// The graph of the distance of f(n) from f(0), for n >= 0.
/// With D = p * p + 4 * q and s = sqrt(c * D), which is whole, sqrt(c) = s * sqrt(D) / D = (2 * s * r - p * s) / D.
Dfa graph_of(const Beatty& f, Algebra& algebra, Atoms& atoms) {
  Scope scope(algebra, atoms);
  const Linear n = on_track(scope.new_track());
  const Linear distance = on_track(scope.new_track());
  const Integer d = discriminant(algebra.numeration());
  const Linear scaled_roots = isqrt(f.c * d) * (f.roots * n + f.first_roots);
  const Linear multiple = 2 * scaled_roots;
  const Linear addend = d * (f.wholes * n + f.first_whole) - algebra.numeration().p * scaled_roots;
  const Integer common = common_factor(concatenated(concatenated(multiple.coefficients(), addend.coefficients()),
                                                    {multiple.constant, addend.constant, d * f.divisor}));
  return is_floor((f.rises() ? 1 : -1) * distance + f.at_zero(), divided(multiple, common), divided(addend, common),
                  floor_divide(d * f.divisor, common), scope);
}

/// f(n) - f(0), or 0 where n is negative.
Linear growth(const Beatty& f, const Linear& n, Scope& scope) {
  Algebra& algebra = scope.algebra();
  const Dfa graph = graph_of(f, algebra, scope.atoms());
  const auto is_distance = [&](const Linear& distance) {
    const Dfa below_zero = algebra.minus(scope.equal(distance, {}), scope.is_natural(n));
    return algebra.either(scope.apply(graph, {n, distance}, no), below_zero);
  };
  return (f.rises() ? 1 : -1) * scope.defined_by(0, is_distance);
}

}  // namespace

Linear Operators::floor_root(const Linear& roots, const Integer& c, const Linear& addend, const Integer& divisor) {
  require_fit(algebra_.numeration(), c);
  // `roots` is a multiple of n, and so is as much of the addend as can be, but for constants.
  const Integer factor = common_factor(roots.coefficients()) * roots.parts.at(0).coefficient.sign();
  const Linear n = divided(factor.sign() * roots, abs(factor));
  const Integer wholes = floor_divide(addend.coefficient(n.parts[0].track), n.parts[0].coefficient);
  const Linear rest = addend - wholes * n;
  if (floor_remainder(common_factor(rest.coefficients()), divisor) != 0) {
    return quotient(floor_root(roots, c, {}, 1) + addend, divisor);
  }
  const Beatty f = {c, factor, (roots - factor * n).constant, wholes, rest.constant, divisor};
  const Linear outside = divided(rest - rest.constant, divisor);
  const Linear upwards = outside + f.at_zero() + growth(f, n, scope_);
  return is_never_negative(n) ? upwards : upwards + growth(f.mirrored(), Linear{} - n, scope_);
}

Linear Operators::floor_phi(const Linear& n) {
  require_fit(algebra_.numeration(), 5);
  if (algebra_.numeration() == fibonacci) return scope_.image(atoms_.floor_phi(), {n});
  return growth({.c = 5, .roots = 1, .wholes = 1, .divisor = 2}, n, scope_);
}

Term Operators::root_quotient(const Terms& args, const Integer& c, const Integer& divisor) {
  const Dfa given = defined(args);
  const Scope::Guard guard(scope_, given);
  Linear addend;
  for (const Term& term : std::span(args).subspan(1)) addend = addend + term.value;
  const Linear& roots = args[0].value;
  if (!scope_.is_finite(roots)) return {floor_root(roots, c, addend, divisor), given};
  return {divide(Op::FloorDivide, folded(Op::FloorRoot, {roots, number(c)}).value + addend, number(divisor)).value,
          given};
}

bool is_rounded_root(const Expr& expr) {
  const bool is_quotient = expr.op == Op::FloorDivide && expr.args[1]->op == Op::Number && expr.args[1]->value > 0;
  const Expr& sum = is_quotient ? *expr.args[0] : expr;
  return (sum.op == Op::Add ? *sum.args[0] : sum).op == Op::FloorRoot;
}

Term rounded_root(const Expr& expr, Operators& operators, const std::function<Term(const Expr&)>& compile) {
  // A factor stands both under the root and beside it. Compiled twice, it would have two tracks, and seem two terms.
  std::vector<std::pair<ExprPtr, Term>> factors;
  const std::function<Term(const ExprPtr&)> term_of = [&](const ExprPtr& part) {
    const bool is_linear = part->op == Op::Add || part->op == Op::Negate || part->op == Op::Multiply;
    if (is_linear) return operators.integer(part->op, mapped(part->args, term_of));
    for (const auto& [factor, term] : factors) {
      if (same(*factor, *part)) return term;
    }
    return factors.emplace_back(part, compile(*part)).second;
  };
  const bool is_quotient = expr.op == Op::FloorDivide;
  const Expr& sum = is_quotient ? *expr.args[0] : expr;
  const Expr& root = sum.op == Op::Add ? *sum.args[0] : sum;
  Exprs parts = sum.op == Op::Add ? sum.args : Exprs(1);
  parts[0] = root.args[0];
  return operators.root_quotient(mapped(parts, term_of), root.args[1]->value, is_quotient ? expr.args[1]->value : 1);
}

}  // namespace gameproof::automata
