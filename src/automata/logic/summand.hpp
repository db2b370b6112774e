// The term of a `sum`, as a polynomial in the tracks of a scope. Unlike a term in a formula, it may multiply variables.
#pragma once

#include "automata/logic/compiler.hpp"
#include "automata/machine/path_sums.hpp"

namespace gameproof::automata {

/// An integer wherever it is defined. An auxiliary track has a value wherever the tables in its monomial are not 0.
struct Summand {
  Polynomial numerator;
  Integer denominator = 1;
  Dfa defined;
};

/// Whatever lies outside the logic, and is no sum, product or power of what lies within it, throws Unsupported.
Summand summand(const Expr& expr, const Environment& environment, const Module& module, Compiler& compiler);

/// Its sum over `set`, on which the `variables` lie. Requires that the set is finite, and the summand defined on it.
Integer sum_of(const Summand& summand, const Dfa& set, const Tracks& variables, Scope& scope);

}  // namespace gameproof::automata
