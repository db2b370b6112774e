// Remembering how the user wrote the terms of a proof, since normal forms forget it.
#pragma once

#include "smt/explanation/stated.hpp"
#include "smt/proof/derivation.hpp"
#include "smt/proof/explanation.hpp"

namespace gameproof::smt {

/// From the claim, its hints, the claims that the proof uses, and the moves in the cases.
std::vector<Spelling> spellings_for(Theory& theory, const StatedClaim& stated, const Refutation& proof,
                                    const std::vector<Argument>& cases);

}  // namespace gameproof::smt
