// Has Lean check the proofs of a file. A claim is confirmed only when Lean has printed the axioms of its audited
// theorem, and they are the three allowed; silence or a clean exit confirms nothing.
#pragma once

#include <functional>

#include "lean/file_proofs.hpp"
#include "lean/runner/compiler.hpp"
#include "lean/status.hpp"

namespace gameproof::lean {

/// Told once of each claim that has a proof, as it is confirmed or fails.
using StatusListener = std::function<void(ClaimId, const ClaimStatus&)>;

/// If Lean is stopped or crashes, it is started again for the claims that do not rest on the step in hand.
/// Only an interrupt throws.
void confirm(const FileProofs& file, Compiler& compiler, const StatusListener& listener);

}  // namespace gameproof::lean
