// Bounds a condition outside the logic from both sides, in Kleene's three-valued logic.
#pragma once

#include <functional>

#include "automata/logic/compiler.hpp"

namespace gameproof::automata {

/// Two sets. Wherever a condition is defined and the scope's guards hold, it lies in the one that matches its value.
/// Where it lies in both, its value is unknown.
struct Estimate {
  Dfa may_hold;
  Dfa may_fail;

  Dfa surely_holds(Algebra& algebra) const { return algebra.minus(may_hold, may_fail); }
};

/// Throws Unsupported only for what another numeration could express.
class Estimator {
 public:
  /// `precision` is that of Unknowns.
  Estimator(Theory& theory, Compiler& compiler, int precision)
      : theory_(theory), algebra_(theory.algebra), compiler_(compiler), precision_(precision) {}

  Estimate estimate(const Expr& expr, const Environment& environment);

 private:
  using Later = std::function<Estimate()>;

  Estimate certain(bool value) const { return {algebra_.truth(value), algebra_.truth(!value)}; }
  Estimate unknown() const { return {algebra_.truth(true), algebra_.truth(true)}; }
  Estimate choose(const Estimate& condition, const Later& then, const Later& otherwise);
  Estimate chain(const Expr& expr, const Environment& environment);
  Estimate quantified(const Expr& expr, const Environment& environment);
  Estimate call(const Expr& expr, const Environment& environment);
  Estimate atom(const Expr& expr, const Environment& environment);
  Estimate by_unknowns(const Expr& expr, const Environment& environment);

  Theory& theory_;
  Algebra& algebra_;
  Compiler& compiler_;
  int precision_;
};

}  // namespace gameproof::automata
