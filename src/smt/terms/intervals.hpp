// Interval arithmetic: bounds that a term obeys, and bounds that a condition puts on its symbols.
#pragma once

#include "smt/terms/term.hpp"

namespace gameproof::smt {

/// Both ends are included; a missing end is infinite.
struct Interval {
  std::optional<Integer> low;
  std::optional<Integer> high;

  /// How many integers it holds, if finitely many.
  std::optional<Integer> size() const;
  bool holds(const Integer& value) const { return (!low || *low <= value) && (!high || value <= *high); }
};

/// What is known about symbols, or about larger terms.
using Bounds = TermMap<Interval>;

Interval interval_of(Term term, const Bounds& bounds);
/// Tightens the bounds of `symbols`, keeping every value at which the condition can hold.
void narrow(const Terms& symbols, Term condition, Bounds& bounds);
/// Whether the form of the condition shows that finitely many values meet it, whatever its other symbols are.
bool is_finite(const Terms& variables, Term condition);

}  // namespace gameproof::smt
