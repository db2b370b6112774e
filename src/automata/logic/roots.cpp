// floor(sqrt(c) * n) and floor(phi * n), in a recurrence whose slope r = (p + sqrt(p * p + 4 * q)) / 2 has the same
// irrational in it. There sqrt(c) = (a * r - b) / d for whole numbers a, b and d, so a * r * n may be rounded first.
#include <fmt/core.h>

#include "automata/logic/operators.hpp"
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

}  // namespace

Linear Operators::floor_root(const Linear& n, const Integer& c) {
  require_fit(algebra_.numeration(), c);
  if (is_never_negative(n)) return floor_root_of_natural(n, c);
  const Dfa is_natural = scope_.is_natural(n);
  // Below 0 the product is never whole.
  return select({{is_natural, total(floor_root_of_natural(n, c))},
                 {algebra_.negation(is_natural), total(number(-1) - floor_root_of_natural(Linear{} - n, c))}});
}

/// With D = p * p + 4 * q and s = sqrt(c * D), sqrt(c) = s * sqrt(D) / D = (2 * s * r - p * s) / D.
Linear Operators::floor_root_of_natural(const Linear& n, const Integer& c) {
  const Numeration numeration = algebra_.numeration();
  const Integer s = isqrt(c * discriminant(numeration));
  const Integer common = gcd(s * gcd(2, numeration.p), discriminant(numeration));
  const Linear rounded = scope_.image(atoms_.floor_slope(), {floor_divide(2 * s, common) * n});
  return quotient(rounded - floor_divide(numeration.p * s, common) * n, floor_divide(discriminant(numeration), common));
}

Linear Operators::floor_phi(const Linear& n) {
  require_fit(algebra_.numeration(), 5);
  if (algebra_.numeration() == fibonacci) return scope_.image(atoms_.floor_phi(), {n});
  return quotient(n + floor_root_of_natural(n, 5), 2);
}

}  // namespace gameproof::automata
