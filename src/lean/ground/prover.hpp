// A small SMT solver for raw formulas, which derives each of its clauses in a way that Lean can check.
//
// Cases gives an assignment, and Arithmetic refutes the comparisons that matter in it. If those can all hold, the
// Background is asked about the terms in them, for ever less likely facts, until one is new.
#pragma once

#include <optional>

#include "core/budget.hpp"
#include "lean/ground/clauses.hpp"

namespace gameproof::lean::ground {

/// What is known of terms that are not linear.
class Background {
 public:
  virtual ~Background() = default;

  /// What a Call or an integer Choice means.
  virtual Facts definitions(Raw term) = 0;
  /// What else is true of it, and is seldom needed.
  virtual Facts properties(Raw term) = 0;
  /// That two Calls of one pattern are equal if their arguments are.
  virtual Fact congruence(Raw a, Raw b) = 0;
  /// For an Exists that holds, or a Forall that fails.
  virtual Facts witness(Raw quantifier) = 0;
  /// For the other quantifiers. Those of the first kind are `witnessed`.
  virtual Facts instances(Raw quantifier, const Raws& witnessed) = 0;
};

/// A clause that has no literal but the goal. Nothing if it does not follow from the premises, which have at most one
/// literal each. Throws NoProof or LimitReached if it cannot tell.
std::optional<StepId> derive(Raw goal, const std::vector<StepId>& premises, Background& background, Steps& steps,
                             Budget& budget);

}  // namespace gameproof::lean::ground
