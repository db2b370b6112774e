// What a claim's hints mean for the plan of its proof: which can be used, and which inductions they call for.
#pragma once

#include "smt/instantiation/hints.hpp"

namespace gameproof::smt {

/// The claim's hints for a Problem: those that name only the facts or the claim, and what is known to be well-formed.
Hints usable_hints(const Theory& theory, ClaimId claim, const std::vector<ClaimId>& facts);

/// Measures over `variables` that fall at the terms where the claim uses itself. The likeliest first.
std::vector<Terms> hinted_measures(Theory& theory, const Claim& claim, const Hints& hints, const Terms& variables);

}  // namespace gameproof::smt
