// Proofs by evaluation: Lean's kernel works out a claim whose variables have finite ranges, with tables of the values
// of games and recursive defs that it checks first. compiler.hpp tells how.
#pragma once

#include <optional>
#include <string>

#include "lean/development/development.hpp"

namespace gameproof::lean::evaluation {

/// Takes as long as is bearable. Throws NoProof, which is quick for a variable whose range has no end.
std::string prove(Development& development, ClaimId claim);
/// A ProofWriter for the claims that the checker proved by exhaustion.
std::optional<std::string> write_exhaustion(Development& development, ClaimId claim, const Finding& finding);
/// For any claim, before other methods: if the kernel needs only a moment, or the claim says that ranges are finite.
std::optional<std::string> prove_briefly(Development& development, ClaimId claim);
/// For any claim, after other methods.
std::optional<std::string> prove_at_length(Development& development, ClaimId claim);

/// A theorem that states the negation of the claim's proposition(), which fails at these values. Throws NoProof.
std::string refute(Development& development, ClaimId id, const Values& counterexample);

}  // namespace gameproof::lean::evaluation
