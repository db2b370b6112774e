// Conjunctions of polynomial inequalities over the integers, and the elimination of their equalities.
#pragma once

#include "smt/solver/solver.hpp"
#include "smt/terms/polynomials.hpp"
#include "smt/theory/lemmas.hpp"

namespace gameproof::smt {

/// `polynomial >= 0`. An equality is two of these.
struct Constraint {
  Term polynomial;
  Instances reasons;  // With these, linear arithmetic derives it from the literals of a model and from `splits`.
  Terms splits;       // The cases of branch and bound that it rests on.

  Term literal() const { return ge(polynomial, 0); }
  /// Takes on what the other rests on.
  void rest_on(const Constraint& other);
};
using Constraints = std::vector<Constraint>;

struct Eliminated {
  Term unknown;
  Terms bounds;  // Polynomials that must not be negative. Each is linear in the unknown.
};

struct Conjunction {
  Constraints constraints;
  std::vector<Eliminated> eliminated;  // In that order.

  Terms polynomials() const { return mapped(constraints, &Constraint::polynomial); }
  /// Tightens it, and keeps only the strongest of those that differ by a number.
  void add(Constraint constraint);
  /// If these values of its unknowns meet it: the same, with those of the eliminated ones.
  std::optional<Valuation> solved_by(Valuation values) const;
};

enum class Elimination : std::uint8_t { WhereSimpler, Everywhere };
/// Solves equalities for unknowns whose coefficient is 1 or -1, and substitutes.
Conjunction without_equalities(Conjunction conjunction, Elimination elimination);

/// What became of a conjunction. It is open if it has neither member.
struct Decision {
  std::optional<Constraint> contradiction;  // -1 >= 0, with its reasons.
  std::optional<Valuation> solution;

  bool is_open() const { return !contradiction && !solution; }
};
/// The decision that these constraints and lemmas contradict each other.
Decision contradiction_of(const Constraints& constraints, const Instances& lemmas, TermStore& store);

/// The axiom of that name.
Instance polynomial_axiom(std::string_view name, Term subject, const Terms& arguments);
/// That the product of two polynomials that are not negative is not negative. Requires that neither is a number.
Instance product_lemma(Term p, Term q);

/// The solver, for a share of the budget.
struct Allowance {
  const Module& module;
  TermStore& store;
  Solver& solver;
  Work end = 0;  // In Budget::spent().

  Work left() const { return end - std::min(end, store.budget().spent()); }
  /// With all assertions tracked or none, and at most `effort`. Unknown if nothing is left.
  Reply ask(const Script& script, bool is_tracking, Tactic tactic, Work effort, std::string_view name) const;
};
/// The numbers that a model gives to all the probes of its script.
Valuation probed_values(const Script& script, const Model& model);

}  // namespace gameproof::smt
