#include "smt/instantiation/near_models.hpp"

#include <algorithm>

#include "smt/terms/builtins.hpp"

namespace gameproof::smt {
namespace {

constexpr int least_quotient = -1;
constexpr int greatest_quotient = 3;

bool is_kept_small(Term term) { return is_call(term, Symbol::Quotient) || is_call(term, Symbol::Grundy); }

/// That `factor` is small, and `total` is `factor * cofactor`.
Term is_small_multiple(Term total, Term factor, Term cofactor) {
  Terms cases;
  for (int value = least_quotient; value <= greatest_quotient; ++value) {
    cases.push_back(eq(factor, value) && eq(total, cofactor * value));
  }
  return total->store->any(cases);
}

}  // namespace

bool is_division_by(Term atom, const Terms& givens) {
  if (!is_call(atom, Symbol::Quotient) && !is_call(atom, Symbol::Remainder)) return false;
  return std::ranges::all_of(linear(atom[1]).parts, [&](const auto& part) { return is_among(part.first, givens); });
}

Term has_small_quotients(const Terms& atoms, TermStore& store) {
  Terms conditions;
  for (const Term atom : atoms) {
    if (is_call(atom, Symbol::Remainder)) {
      conditions.push_back(is_small_multiple(atom[0] - atom, builtin(Symbol::Quotient, atom->args), atom[1]));
    } else if (atom->kind == Kind::Product && atom->args.size() == 2) {
      const std::size_t small = is_kept_small(atom[0]) ? 0 : 1;
      if (is_kept_small(atom[small])) conditions.push_back(is_small_multiple(atom, atom[small], atom[1 - small]));
    }
  }
  return store.all(conditions);
}

}  // namespace gameproof::smt
