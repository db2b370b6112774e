// Which summaries occur. Invariants are guessed from the summaries of small lists, and proved by induction on the list.
#pragma once

#include "lists/summaries/clauses.hpp"

namespace gameproof::lists {

/// An invariant at the lists and terms in hand.
struct Instance {
  const Invariant* invariant = nullptr;
  ExprPtr formula;
};

/// For one strand of an abstraction.
class InvariantFinder {
 public:
  InvariantFinder(Session& session, const Abstraction& abstraction, std::size_t strand);

  /// The terms that the summaries hold fixed. A model must give them values.
  const Exprs& arguments() const { return vocabulary_.arguments; }
  /// What the session has proved that speaks only of these summaries.
  std::vector<Instance> recall();
  /// A new invariant that the model breaks.
  std::optional<Instance> exclude(const Model& model);

 private:
  /// The summaries of a list, and of that list with one more member.
  struct Failure {
    State before;
    State after;
  };

  void recall(const Invariant& invariant, Exprs& chosen, std::vector<Instance>& found);
  bool speaks_of_summaries(const ExprPtr& formula) const;
  void add_samples(std::size_t count, const State& near);
  std::optional<Failure> prove(const ExprPtr& guess);
  Instance instance_of(const Invariant& invariant, const ExprPtr& general);

  Session& session_;
  Terms& terms_;
  Strand strand_;
  Vocabulary vocabulary_;
  Exprs folds_;     // The meaning of each summary,
  Exprs prepared_;  // and the same for evaluation at the lists and parameters.
  Sampler sampler_;
  std::optional<ClauseGuesser> guesser_;
  std::vector<Instance> known_;  // At the parameters.
};

}  // namespace gameproof::lists
