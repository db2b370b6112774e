// The part of a model that matters: polynomial constraints that it meets, and that make the query true.
//
// An instance counts only once its subject does, starting from the goal. So the move that a model does not take, and
// the hypothesis at its target, bring no unknowns.
#pragma once

#include "smt/nonlinear/constraints.hpp"

namespace gameproof::smt {

class Implicant {
 public:
  /// The model must be one of the goal and the instances. It and they must outlive this.
  Implicant(Term goal, const Instances& instances, const Model& model);

  const Conjunction& conjunction() const { return conjunction_; }
  /// Whether it relies on some move having a certain outcome or value.
  bool takes_move() const;
  /// Where a solution gives a function two values at one point, adds what kept the model from that. False if nowhere.
  bool separate_calls(const Model& solved);
  /// The model with these values for the unknowns. It leaves out products, and the atoms that do not matter.
  Model with_solution(const Valuation& solution, const Terms& constants) const;

 private:
  Term truth_of(Term formula);
  Integer number_of(Term term) const { return model_.numbers({term})[0]; }
  std::size_t cost_of(Term formula);
  void justify(Term formula);
  void justify_sign(Term polynomial);
  void require(Term polynomial, Instances reasons = {});
  void reach(Term atom);
  void define(Term unknown);
  bool define_by_radicand(Term quotient);
  void bound_floor_phi(Term polynomial);
  void exclude_irrational_root(Term polynomial, const Instances& reasons);
  void saturate();

  const Model& model_;
  TermMap<std::vector<const Instance*>> about_;
  Terms pending_;
  TermMap<Term> truths_;
  TermMap<std::size_t> costs_;
  TermSet justified_;
  TermSet bounded_floors_;
  TermSet is_reached_;
  Terms reached_;
  Conjunction conjunction_;
};

}  // namespace gameproof::smt
