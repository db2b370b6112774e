// Proofs by Z3: well-formedness of rules, arithmetic, induction, and bounded ranges.
#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "core/budget.hpp"
#include "core/finding.hpp"
#include "smt/solver/backend.hpp"

namespace gameproof::smt {

/// Z3 runs in a child process. A spent budget or a dead solver gives Unknown with the reason; only an interrupt throws.
/// So does whatever needs_lists(); such a fact is passed over.
/// An answer depends on the arguments alone, not on what was asked before.
class Prover {
 public:
  explicit Prover(const Module& module, Backend& backend = z3_backend());
  ~Prover();

  /// Whether to make proofs short and split them into cases, for their outlines. That costs extra queries.
  void set_explaining(bool explaining);

  /// Assumes only the equations of those games and defs that this prover has already found well-formed.
  WellFormedness check_well_formedness(Declaration game_or_definition, Budget& budget);

  /// The facts are proved claims. A claim or fact is of no use unless all that it depends on was found well-formed.
  /// Gives Proved (defined and true), Refuted or Undefined with values for the evaluator to replay, or Unknown.
  Finding prove(ClaimId claim, const std::vector<ClaimId>& facts, Budget& budget);

  /// The same for a step of another proof: any counterexample will do, and the proof is not made fit for an outline.
  Finding prove_step(ClaimId claim, const std::vector<ClaimId>& facts, Budget& budget);

  /// These give Bounded, Refuted, Undefined or Unknown.
  Finding unroll(ClaimId claim, const Integer& up_to, Budget& budget);
  Finding check_bit_vectors(ClaimId claim, const std::vector<ClaimId>& facts, unsigned bits, Budget& budget);

  /// True only if it is shown that no values meet the claim's `where`.
  bool is_vacuous(ClaimId claim, const std::vector<ClaimId>& facts, Budget& budget);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace gameproof::smt
