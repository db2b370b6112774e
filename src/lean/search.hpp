// Chooses the method by which a claim gets its Lean proof.
#pragma once

#include <string>

#include "lean/development/development.hpp"

namespace gameproof::lean {

/// A Development::Search. It tries the proof that the checker found, and then asks the other provers for theirs.
std::string find_proof(Development& development, ClaimId claim);
/// A theorem that states the negation of the claim's proposition(), which fails at these values.
std::string find_refutation(Development& development, ClaimId claim, const Values& counterexample);

}  // namespace gameproof::lean
