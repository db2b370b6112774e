// An argument in words: the claim about a position, then a line for each move.
#pragma once

#include "core/proof.hpp"
#include "smt/outline/notation.hpp"

namespace gameproof::smt {

std::vector<OutlineStep> narrate(const Notation& notation, const ProofStep& step, const Argument& argument);

}  // namespace gameproof::smt
