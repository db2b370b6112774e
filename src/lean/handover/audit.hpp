// The theorems of the audit: each proved statement once more, under the user's name, with the axioms that it rests on.
#pragma once

#include <string>
#include <string_view>

#include "lean/file_proofs.hpp"

namespace gameproof::lean {

/// "Audit.Nim".
std::string audit_namespace(const FileProofs& file);

// These require a claim that has a proof.

/// Whole lines, to stand in that namespace: the theorem, and the command that prints its axioms.
std::string audited_theorem(const FileProofs& file, const ClaimProof& claim);
/// What that command prints if the proof rests on no axiom but Lean's own three; Lean may break the line.
std::string allowed_axioms_message(const FileProofs& file, const ClaimProof& claim);
/// Whole lines that make Lean fail unless it does print that.
std::string axioms_guard(const FileProofs& file, const ClaimProof& claim);

}  // namespace gameproof::lean
