// Settles the positions and quantifiers that the evaluation of a term meets, with whatever engine can.
#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "checker/evaluation.hpp"
#include "checker/player_lessons.hpp"
#include "checker/totals.hpp"

namespace gameproof::checker {

/// That no values make the body of this `forall` false, or that of this `exists` true. Requires no free variables.
Claim claim_without_witness(const Expr& quantifier);

/// Where nothing can settle a range that is too wide to walk through, it throws LimitReached with the reason.
class EvaluationOracle : public evaluator::QuantifierOracle {
 public:
  EvaluationOracle(Engines& engines, Budget& budget) : engines_(engines), budget_(budget) {}

  std::optional<Integer> value(GameId game, ValueKind kind, const Values& position) override;
  std::optional<evaluator::Quantified> quantify(const ExprPtr& quantifier, const Values& outer) override;

  const Means& means() const { return means_; }
  /// Of a quantifier without free variables, if a prover found one.
  std::optional<Values> witness_of(const ExprPtr& quantifier) const;
  /// Why the evaluation came to this limit.
  std::string explain(const LimitReached& stop) const;

 private:
  using Subject = std::pair<GameId, ValueKind>;

  std::optional<Integer> value_by_facts(GameId game, ValueKind kind, const Values& position);
  std::optional<Integer> learn_value(GameId game, ValueKind kind, const Values& position);
  std::optional<Integer> search(const Stage& stage, GameId game, ValueKind kind, const Values& position);
  Lessons& lessons(GameId game, ValueKind kind);

  std::optional<evaluator::Quantified> evaluate(const Stage& stage, const ExprPtr& quantifier, const Values& outer);
  std::optional<evaluator::Quantified> add_up(const ExprPtr& term);
  std::optional<evaluator::Quantified> decide(const ExprPtr& term);
  void note(const Finding& finding);

  Engines& engines_;
  Budget& budget_;
  std::vector<CheckedClaim> supporting_;
  Scheduler scheduler_{engines_, supporting_};
  std::map<Subject, Lessons> lessons_;
  std::optional<FactOracle> facts_;
  std::size_t known_facts_ = 0;  // When that was made.

  // What has failed once is not tried again, since a loop may ask many times.
  std::set<Subject> unsolved_;
  std::set<ExprPtr> too_slow_;
  std::set<ExprPtr> unproved_;

  Means means_;
  std::map<ExprPtr, Values> witnesses_;
  std::string failure_;  // Of the last part that was left to the evaluator.
};

}  // namespace gameproof::checker
