// A proof in words, read off its data.
#pragma once

#include "core/proof.hpp"
#include "smt/proof/derivation.hpp"

namespace gameproof::smt {

/// Requires the derivation of a claim for all values. It reads best if the prover was asked to explain.
std::vector<OutlineStep> print_outline(const Module& module, const Derivation& derivation);

}  // namespace gameproof::smt
