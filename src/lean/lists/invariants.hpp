// Which summaries occur. The list prover's guesser proposes invariants, and each is proved by induction on the list.
#pragma once

#include "lean/lists/steps.hpp"
#include "lean/lists/summariser.hpp"
#include "lists/summaries/clauses.hpp"

namespace gameproof::lean::summaries {

class Invariants {
 public:
  Invariants(Workspace& workspace, Block& block, const Strand& strand);

  /// The terms that the summaries hold fixed. A model must give them values.
  const Exprs& arguments() const { return arguments_; }
  /// A new invariant that the model breaks.
  std::optional<Fact> exclude(Steps& steps, const lists::Model& model);

 private:
  /// `proof` takes the ranges, a list, and that its members are the strand's.
  struct Invariant {
    ExprPtr guess;
    ExprPtr ranges;
    std::string proof;
  };
  /// Either an invariant, or the summaries of a list and of that list with one more member. Neither if it is unsettled.
  struct Outcome {
    std::optional<Invariant> invariant;
    lists::State before;
    lists::State after;
  };

  void add_samples(std::size_t count, const lists::State& near);
  /// The value of each fold's body at a member that meets the strand's conditions, if one is drawn.
  std::optional<Values> draw_member(const Values& parameters, Values& seen);
  /// The term that each of the vocabulary's columns stands for at this list.
  Exprs columns_at(const ExprPtr& list);
  ExprPtr at(const ExprPtr& guess, const Exprs& columns);
  Fact instance_of(const Invariant& invariant, const ExprPtr& list, const std::string& among);
  ExprPtr ranges_for(const ExprPtr& guess);
  Outcome prove(const ExprPtr& guess);

  Workspace& workspace_;
  Terms& terms_ = workspace_.terms;
  Block& block_;
  const Strand& strand_;
  lists::Strand readings_;
  /// After the strand's summaries it has a count of the members that break each condition, which is always 0.
  lists::Vocabulary vocabulary_;
  Exprs arguments_;
  Exprs bodies_;  // For evaluation at the readings and the parameters.
  std::optional<lists::Sampler> sampler_;
  std::optional<lists::ClauseGuesser> guesser_;
  std::vector<Invariant> proved_;
};

}  // namespace gameproof::lean::summaries
