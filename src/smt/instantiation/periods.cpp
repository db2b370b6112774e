#include "smt/instantiation/periods.hpp"

#include <algorithm>

namespace gameproof::smt {
namespace {

constexpr int most_periods = 2;
constexpr int greatest_factor = 3;

bool is_kept_small(Term term) { return is_call(term, Symbol::Quotient) || is_call(term, Symbol::Grundy); }

/// That `factor` is small, and `total` is `factor * cofactor`.
Term is_small_multiple(Term total, Term factor, Term cofactor) {
  Terms cases;
  for (int value = -1; value <= greatest_factor; ++value) {
    cases.push_back(eq(factor, value) && eq(total, cofactor * value));
  }
  return total->store->any(cases);
}

}  // namespace

bool is_division_by(Term atom, const Terms& givens) {
  if (givens.empty() || (!is_call(atom, Symbol::Quotient) && !is_call(atom, Symbol::Remainder))) return false;
  return std::ranges::all_of(linear(atom[1]).parts, [&](const auto& part) { return is_among(part.first, givens); });
}

Terms origins_of(Term remainder, Term goal, const Terms& givens) {
  const Terms unknowns =
      subterms(remainder[0], [&](Term term) { return is_constant(term) && !is_among(term, givens); });
  const auto is_shared = [&](Term term) { return is_among(term, unknowns); };
  return subterms(goal, [&](Term other) {
    const bool is_alike = is_call(other, Symbol::Remainder) && other[1] == remainder[1] && is_ground(other);
    return is_alike && other != remainder && has_subterm(other[0], is_shared);
  });
}

Term has_small_quotients(const Terms& atoms, TermStore& store) {
  Terms conditions;
  for (const Term atom : atoms) {
    if (is_call(atom, Symbol::Remainder)) {
      Terms cases;
      for (int periods = -1; periods <= most_periods; ++periods) cases.push_back(eq(atom[0], atom + atom[1] * periods));
      conditions.push_back(store.any(cases));
    } else if (atom->kind == Kind::Product && atom->args.size() == 2) {
      const std::size_t small = is_kept_small(atom[0]) ? 0 : 1;
      if (is_kept_small(atom[small])) conditions.push_back(is_small_multiple(atom, atom[small], atom[1 - small]));
    }
  }
  return store.all(conditions);
}

}  // namespace gameproof::smt
