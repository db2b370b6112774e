// All that Lean gets for one checked file: its statements, and a proof of each claim that has one.
#pragma once

#include <string>
#include <vector>

#include "checker/results.hpp"
#include "lean/development/lemmas.hpp"

namespace gameproof::lean {

struct ClaimProof {
  ClaimId claim = 0;
  std::string name;       // Of its statement, within the namespace of the statements.
  std::string statement;  // `S.defined ∧ S`, `S` alone or `¬ S`, with qualified names. Empty without a proof.
  std::string theorem;    // The lemma that proves that; empty if there is none.
  std::string reason;     // Why there is none, as a clause.
};

struct FileProofs {
  std::string name;        // The last part of its modules' names: Statements.NAME, Proofs.NAME.
  std::string statements;  // The text of the first.
  Lemmas lemmas;
  std::vector<ClaimProof> claims;  // One for each of CheckedFile::claims.

  std::string statements_module() const { return "Statements." + name; }
  std::string proofs_module() const { return "Proofs." + name; }
  /// The text of the second.
  std::string proofs() const;
};

/// Requires a file that was read without errors. `name` is a Lean identifier. Only an interrupt throws.
FileProofs write_proofs(const checker::CheckedFile& file, const checker::CheckOptions& options,
                        const std::string& name);

}  // namespace gameproof::lean
