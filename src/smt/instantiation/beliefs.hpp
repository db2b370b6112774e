// A model, extended to terms that its query did not have.
#pragma once

#include <map>

#include "smt/solver/solver.hpp"
#include "smt/theory/lemmas.hpp"

namespace gameproof::smt {

/// A new call of a built-in takes the value of an old one with equal arguments, right or wrong, and otherwise the right
/// value. So a set of lemmas can rule the model out only if one of them is false here.
class Beliefs {
 public:
  /// Only the model's values of these atoms count.
  Beliefs(const Model& model, const Terms& atoms);

  /// A value, as far as that is known.
  Term evaluate(Term term);
  bool holds(Term formula) { return is_true(evaluate(formula)); }
  /// 0 if it is not known.
  Integer number(Term term);
  bool are_equal(Term a, Term b) { return evaluate(a) == evaluate(b); }
  /// Whether the query has a call of the built-in whose arguments have these values.
  bool has_call(Symbol symbol, const Values& arguments) const { return calls_.contains({symbol, arguments}); }

 private:
  Term evaluate_anew(Term term);

  const Model& model_;
  TermMap<Term> values_;
  std::map<std::pair<Symbol, Values>, Term> calls_;
};

/// The subterms whose values make the goal true in the model, and those that the instances about them need in turn.
/// The rest stand in branches that are not taken, where the solver has put any values. Oldest first.
Terms relevant_terms(Term goal, const Instances& instances, Beliefs& beliefs);

}  // namespace gameproof::smt
