// Model-based quantifier instantiation.
//
// When a model says that no k has some property, such as "taking k leaves a losing position", this looks for a
// number that has it there, and then for a term in the claim's variables that gives such a number: n % 4, or a - b.
// Any term gives a true instance, so nothing here needs to be trusted.
#pragma once

#include "smt/instantiation/grounding.hpp"
#include "smt/solver/solver.hpp"

namespace gameproof::smt {

class InstanceFinder {
 public:
  InstanceFinder(Theory& theory, Solver& solver, const Problem& problem, const Grounding& grounding)
      : theory_(theory), solver_(solver), problem_(problem), grounding_(grounding) {}

  /// Values for the variables of a quantifier that the model wrongly makes false.
  std::vector<Terms> find(Term quantifier, const Model& model);

 private:
  /// When the body holds, either outright or by what the universals say of its calls.
  Term target_of(Term quantifier);
  /// Where nothing is known of who wins an option, a formula for its remoteness may tell.
  Term with_outcomes_as_parities(Term body) const;
  /// When the body seems to hold because the move ends the game.
  Term as_last_move(Term body) const;
  Terms find_single(Term target, Term valued, Term variable, const Model& model);
  Terms candidates(Term target, Term variable) const;
  std::optional<Values> find_point(const Terms& variables, Term target, const Model& model);
  std::optional<Values> ask_for_point(const Terms& variables, Term target);
  Terms best_terms(Term target, const Terms& variables, std::size_t index, Values& point, const Model& model) const;

  Theory& theory_;
  Solver& solver_;
  const Problem& problem_;
  const Grounding& grounding_;
  TermMap<Term> targets_;
};

}  // namespace gameproof::smt
