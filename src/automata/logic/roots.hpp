// Terms with a square root. Operators has their automata, in roots.cpp.
#pragma once

#include "automata/logic/operators.hpp"

namespace gameproof::automata {

/// floor(sqrt(c) * n). Requires that c is no square.
inline Integer floor_root_of(const Integer& n, const Integer& c) {
  return n >= 0 ? isqrt(c * n * n) : -isqrt(c * n * n) - 1;
}

/// Whether it is floor((floor(sqrt(c) * b) + a + ...) / d) for a number d >= 1. The sum and the division may be absent.
bool is_rounded_root(const Expr& expr);
/// Such a term in one step. `compile` gives the terms inside it.
Term rounded_root(const Expr& expr, Operators& operators, const std::function<Term(const Expr&)>& compile);

}  // namespace gameproof::automata
