// Steps about integers. Each least integer term that has a list in it gives way to a variable, and the theorem for the
// step is then applied to those terms.
#pragma once

#include <optional>

#include "lean/lists/workspace.hpp"

namespace gameproof::lean::summaries {

class Steps {
 public:
  struct Answer {
    std::optional<std::string> proof;
    std::optional<lists::Model> counterexample;
  };

  /// The `generalised` terms give way to variables too.
  explicit Steps(Workspace& workspace, const Exprs& generalised = {});

  /// Null if a list is left: in a condition by itself, or where it depends on a bound variable.
  ExprPtr abstracted(const ExprPtr& expr) { return abstracted(expr, {}); }
  ExprPtr restored(const ExprPtr& expr);

  /// The proof uses no fact that it can do without. A counterexample also has values for the `watched` terms.
  /// Throws NoProof if the step is true but has no Lean proof.
  Answer attempt(const Facts& facts, const ExprPtr& goal, const Exprs& watched = {});
  /// Empty if the model does not say.
  std::optional<Integer> value_in(const lists::Model& model, const ExprPtr& term);
  /// Those that speak of nothing but what these formulas do.
  Facts relevant(const Facts& facts, const Exprs& formulas);

 private:
  /// A step that the provers were asked about.
  struct Trial {
    ClaimId claim = 0;
    Exprs variables;
    std::vector<std::string> premises;  // Proofs of its ranges and its `where`.
    Finding finding;
  };

  ExprPtr abstracted(const ExprPtr& expr, Exprs bound);
  ExprPtr variable_for(const ExprPtr& term);
  /// Here the formulas are abstracted.
  Trial ask(const Facts& facts, const ExprPtr& goal, const Exprs& watched, double milliseconds);
  std::string proof_from(const Trial& trial);

  Workspace& workspace_;
  Exprs terms_;
  Exprs variables_;  // One for each of those.
};

}  // namespace gameproof::lean::summaries
