// Nonlinear integer arithmetic as a lazy theory: it judges the models of linear queries, in which products are opaque.
//
// It takes the polynomial constraints that a model relies on. If they have a solution, that gives a model with exact
// products. If they have none, it learns the lemmas that say why, and the next query has those too.
#pragma once

#include "smt/nonlinear/implicant.hpp"

namespace gameproof::smt {

class NonlinearArithmetic {
 public:
  enum class Result : std::uint8_t { Exact, Refuted, Undecided };

  explicit NonlinearArithmetic(const Allowance& allowance) : allowance_(allowance) {}

  /// From now on it may spend so much.
  void allow(Work work) { allowance_.end = allowance_.store.budget().spent() + work; }
  Work work_left() const { return allowance_.left(); }
  /// For a model of the goal, the instances and lemmas(). If the result is Exact, it has been replaced.
  Result judge(Term goal, const Instances& instances, const Terms& constants, Model& model);
  const Instances& lemmas() const { return lemmas_; }

 private:
  Result judge(Implicant& implicant, const Terms& constants, Model& model);
  Decision decide(const Conjunction& conjunction) const;
  bool learn(const Instances& reasons);

  Allowance allowance_;
  Instances lemmas_;
  TermSet learned_;
};

}  // namespace gameproof::smt
