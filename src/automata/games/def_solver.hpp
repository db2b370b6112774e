// Guess and check for a recursive def: a candidate is read from claims, completed, and kept if it obeys the def's
// equation. The recursion is known to end, so that equation has no other solution.
#pragma once

#include <optional>
#include <vector>

#include "automata/games/clauses.hpp"
#include "automata/logic/def_solution.hpp"

namespace gameproof::automata {

/// The call without those of its constants that the def's own calls may change.
Instance without_changing_constants(Instance call, const Module& module);

class DefSolver {
 public:
  /// Requires a well-formed def, and an instance without changing constants.
  DefSolver(Theory& theory, Instance instance, Coding coding, bool holds_powers);

  /// Adds what the claim states. False if that is nothing new. `memo` is that of this claim.
  bool read(ClaimId id, Memo& memo);
  /// Empty if what was read is contradictory, leaves too much open, or breaks the equation.
  std::optional<DefSolution> solve();

  /// What was outside the logic in the clauses that were passed over.
  const std::vector<Unsupported>& refusals() const { return refusals_; }
  /// Whether the coding has a value for all arguments that is not ruled out.
  bool is_consistent() { return leaves_a_value(excluded_); }
  /// The least arguments at which a candidate broke the equation, if one did.
  const std::optional<Values>& breach() const { return breach_; }

 private:
  bool is_truth() const { return definition_.type == Type::Truth; }
  Dfa arguments_of(const Dfa& graph) { return algebra_.exists(code_, {graph}); }
  bool leaves_a_value(const Dfa& excluded);
  Dfa with_several_values(const Dfa& choices);
  DefSolution candidate(const Dfa& graph);
  Dfa right_side(const DefSolution& assumed, const Dfa& wanted);
  bool fill(Dfa& known, Dfa open);

  Theory& theory_;
  Algebra& algebra_ = theory_.algebra;
  Instance instance_;
  const Definition& definition_ = theory_.module.definitions[instance_.id];
  Coding coding_;
  bool holds_powers_;
  Signature arguments_;
  Tracks code_;  // Of the value, after the arguments.
  Dfa domain_;
  Dfa anything_;  // The domain, with all values.
  Dfa excluded_ = algebra_.truth(false);
  std::vector<ClaimId> sources_;
  std::vector<Unsupported> refusals_;
  std::optional<Values> breach_;
};

}  // namespace gameproof::automata
