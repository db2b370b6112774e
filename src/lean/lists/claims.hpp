// Claims about all lists. The method is that of docs/lists.md, done again so that each step comes with its Lean proof.
// The list prover lends its guesses: invariants, kinds of heap and the parameters of moves.
#pragma once

#include <optional>
#include <string>

#include "lean/development/development.hpp"

namespace gameproof::lean {

/// Empty unless the claim needs lists. It takes side claims too, of which there is no finding. Throws NoProof.
std::optional<std::string> prove_by_summaries(Development& development, ClaimId id);

}  // namespace gameproof::lean
