#include "smt/nonlinear/projection.hpp"

#include <algorithm>

namespace gameproof::smt {
namespace {

constexpr std::size_t most_added_constraints = 2;

/// A constraint with the unknown, whose coefficient is 1 or -1, or else the divisor or its negation.
struct Bound {
  Constraint constraint;
  bool is_unit = true;
};

struct Bounds {
  std::vector<Bound> lower;
  std::vector<Bound> upper;
  std::optional<Constraint> divisor;  // That it is not negative.
};

Constraint sum_of(Constraint left, const Constraint& right) {
  left.polynomial = left.polynomial + right.polynomial;
  left.rest_on(right);
  return left;
}

Constraint product_of(Constraint left, const Constraint& right) {
  const Instance lemma = product_lemma(left.polynomial, right.polynomial);
  left.reasons.push_back(lemma);
  left.rest_on(right);
  left.polynomial = multiplied_out(left.polynomial, right.polynomial);
  return left;
}

/// Two bounds such as `m * q <= n < m * q + m` leave just room for one q. They become a lower and an upper bound.
bool add_division(const Constraint& first, const Constraint& second, Term unknown, Bounds& bounds) {
  const Term slope = cofactor_of(first.polynomial, unknown);
  if (cofactor_of(second.polynomial, unknown) != -slope || is_number(slope)) return false;
  Constraint room = sum_of(first, second);
  const bool is_first_lower = is_number(slope - room.polynomial);
  const Term divisor = is_first_lower ? slope : -slope;
  const Term spare = divisor - room.polynomial;
  if (!is_number(spare) || spare->value < 1 || spare->value > 2) return false;
  bounds.lower.push_back({is_first_lower ? first : second, false});
  bounds.upper.push_back({is_first_lower ? second : first, false});
  room.polynomial = divisor;
  bounds.divisor = std::move(room);
  return true;
}

/// Nothing if the unknown is used in another way.
std::optional<Bounds> bounds_of(Term unknown, const Constraints& constraints) {
  Bounds bounds;
  Constraints scaled;
  for (const Constraint& constraint : constraints) {
    const Term slope = cofactor_of(constraint.polynomial, unknown);
    if (is_among(unknown, unknowns_of({slope}))) return std::nullopt;
    if (!is_number(slope) || abs(slope->value) > 1) {
      scaled.push_back(constraint);
    } else if (slope->value != 0) {
      (slope->value > 0 ? bounds.lower : bounds.upper).push_back({constraint});
    }
  }
  if (scaled.empty()) return bounds;
  if (scaled.size() != 2 || !add_division(scaled[0], scaled[1], unknown, bounds)) return std::nullopt;
  return bounds;
}

Constraint combined(const Bound& lower, const Bound& upper, const std::optional<Constraint>& divisor) {
  if (lower.is_unit == upper.is_unit || !divisor) return sum_of(lower.constraint, upper.constraint);
  const Bound& unit = lower.is_unit ? lower : upper;
  const Bound& scaled = lower.is_unit ? upper : lower;
  return sum_of(product_of(unit.constraint, *divisor), scaled.constraint);
}

Conjunction without(Term unknown, const Bounds& bounds, const Conjunction& conjunction) {
  Conjunction result = {{}, conjunction.eliminated};
  Eliminated& gone = result.eliminated.emplace_back(Eliminated{unknown});
  for (const Constraint& constraint : conjunction.constraints) {
    if (is_among(unknown, unknowns_of({constraint.polynomial}))) {
      gone.bounds.push_back(constraint.polynomial);
    } else {
      result.add(constraint);
    }
  }
  for (const Bound& lower : bounds.lower) {
    for (const Bound& upper : bounds.upper) result.add(combined(lower, upper, bounds.divisor));
  }
  return result;
}

std::optional<Conjunction> without_one(const Conjunction& conjunction) {
  Terms unknowns = unknowns_of(conjunction.polynomials());
  std::ranges::sort(unknowns, older);
  std::ranges::reverse(unknowns);  // Those that are furthest from the goal go first.
  for (const Term unknown : unknowns) {
    const std::optional<Bounds> bounds = bounds_of(unknown, conjunction.constraints);
    if (!bounds) continue;
    const std::size_t lower = bounds->lower.size();
    const std::size_t upper = bounds->upper.size();
    if (lower * upper <= lower + upper + most_added_constraints) return without(unknown, *bounds, conjunction);
  }
  return std::nullopt;
}

}  // namespace

Conjunction projected(Conjunction conjunction) {
  while (std::optional<Conjunction> smaller = without_one(conjunction)) {
    conjunction = without_equalities(std::move(*smaller), Elimination::Everywhere);
  }
  return conjunction;
}

}  // namespace gameproof::smt
