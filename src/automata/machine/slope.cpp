// The automaton of floor(r * n), where r is the greater root of x ^ 2 = p * x + q, and q is 1 or -1.
//
// It rests on the set of the pairs with x > r * n. That set is made from the shift of digits, and is then held to an
// equation that only it obeys. So neither the shift nor the argument for using it is trusted.
#include "automata/machine/slope.hpp"

namespace gameproof::automata {
namespace {

/// The pairs (x, n) with x > r * n. Let m = p + 1 - q. The shift of k is congruent to q * k modulo m, and exceeds r * k
/// by an amount in a range of length m: from 0 if q = -1, and up to r - 1 if q = 1. So for n >= 1, the least such x is
/// shift(m * n) / m in the first case, and (shift(m * n - 1) + 1) / m + 1 in the second.
Dfa guess_above_slope(Algebra& algebra, Atoms& atoms) {
  enum Name : Track { X, N, Multiple, Shifted };
  const Numeration numeration = algebra.numeration();
  const int m = numeration.p + 1 - numeration.q;
  const int lowered = numeration.q == 1 ? 1 : 0;
  const Dfa is_above =
      algebra.exists({Multiple, Shifted}, {algebra.place(atoms.sum_equals({m, -1}, lowered), {N, Multiple}),
                                           algebra.place(atoms.shift(), {Multiple, Shifted}),
                                           algebra.place(atoms.sum_at_most({-m, 1}, -2 * lowered), {X, Shifted})});
  const Dfa on_axis = atoms.track_equals(N, 0);
  return algebra.either(algebra.minus(on_axis, atoms.track_equals(X, 0)), algebra.minus(is_above, on_axis));
}

}  // namespace

/// Let d = q * (x - p * n). Since r = p + q / r, x - r * n has the sign of q * (r * d - n), which is not 0 for n >= 1.
/// Now r * d > n is false for d <= 0 and true for d >= n, and in between it is the same question about a smaller pair.
/// So by induction on n the equation has one solution.
bool is_above_slope(const Dfa& set, Algebra& algebra, Atoms& atoms) {
  enum Name : Track { X, N, D };
  const int p = algebra.numeration().p;
  const int q = algebra.numeration().q;
  const Dfa is_difference = algebra.place(atoms.sum_equals({q, -q * p, -1}, 0), {X, N, D});
  const Dfa below_by_induction = algebra.both(atoms.is_less(D, N), algebra.place(set, {N, D}));
  const Dfa reaches = algebra.negation(algebra.either(atoms.track_equals(D, 0), below_by_induction));
  const Dfa is_positive = algebra.exists(D, algebra.both(is_difference, reaches));
  const Dfa off_axis = q == 1 ? is_positive : algebra.negation(is_positive);
  const Dfa on_axis = atoms.track_equals(N, 0);
  return algebra.are_equal(
      set, algebra.either(algebra.minus(on_axis, atoms.track_equals(X, 0)), algebra.minus(off_axis, on_axis)));
}

Dfa Atoms::floor_slope() {
  GAMEPROOF_REQUIRE(has_automatic_slope(algebra_.numeration()));
  return cached(Shape::FloorSlope, {}, 0, [&] {
    const Dfa above = guess_above_slope(algebra_, *this);
    if (!is_above_slope(above, algebra_, *this)) {
      throw InternalFault("in " + describe(algebra_.numeration()) + ", the automaton of a root breaks its equation");
    }
    enum Name : Track { N, Floor, Next };
    const Dfa is_next = algebra_.place(sum_equals({-1, 1}, 1), {Floor, Next});
    const Dfa next_is_above = algebra_.exists(Next, algebra_.both(is_next, algebra_.place(above, {Next, N})));
    return algebra_.canonical(algebra_.minus(next_is_above, algebra_.place(above, {Floor, N})));
  });
}

}  // namespace gameproof::automata
