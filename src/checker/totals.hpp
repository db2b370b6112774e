// Counts and sums over wide ranges: how wide they are, and how the evaluator checks and uses what the automata find.
#pragma once

#include <optional>
#include <span>

#include "checker/solutions.hpp"
#include "evaluator/quantifier_oracle.hpp"

namespace gameproof::checker {

/// The quantifier with these values in the place of the variables around it.
ExprPtr closed(const ExprPtr& quantifier, const Values& outer);

/// Whether the claim or one of its defs has a count or a sum.
bool has_totals(const Module& module, const Claim& claim);

/// These two give the tuples in a box around a range. That may be far too many, so they only choose what to try.
/// Empty if no end of the range is known.
std::optional<Integer> size_of_range(Engines& engines, const Expr& quantifier, const Values& outer, Budget& budget);
/// The most for any count or sum in the claim or its defs whose range has a known end; 0 if there is none.
Integer widest_total(Engines& engines, const Claim& claim, Budget& budget);

/// Has the evaluator add up the small tuples of each, if that takes little work. Throws InternalFault if it disagrees.
void cross_check(std::span<const automata::Total> totals, Engines& engines, Budget& budget);

/// Answers from proved claims, and from the totals that the automata have found.
class TotalsOracle : public evaluator::QuantifierOracle {
 public:
  TotalsOracle(Engines& engines, Budget& budget) : engines_(engines), budget_(budget), facts_(engines, budget) {}

  std::optional<Integer> value(GameId game, ValueKind kind, const Values& position) override {
    return facts_.value(game, kind, position);
  }
  std::optional<evaluator::Quantified> quantify(const ExprPtr& quantifier, const Values& outer) override;
  bool has_lent_a_total() const { return has_lent_a_total_; }

 private:
  Engines& engines_;
  Budget& budget_;
  FactOracle facts_;
  bool has_lent_a_total_ = false;
};

}  // namespace gameproof::checker
