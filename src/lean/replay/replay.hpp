// Z3's proofs by arithmetic and by induction, in Lean.
//
// Z3 is trusted only to say which instances of which lemmas are enough. Each is proved in Lean as it stands, without
// the simplifications of src/smt. Then the prover of ../ground refutes the claim's failure again, from those raw facts.
#pragma once

#include <optional>
#include <string>

#include "lean/development/development.hpp"

namespace gameproof::lean {

/// Empty unless the finding has a derivation by Z3 of this claim.
std::optional<std::string> replay_derivation(Development& development, ClaimId claim, const Finding& finding);

}  // namespace gameproof::lean
