// The sentences that cite the instances of a proof.
#pragma once

#include "smt/outline/notation.hpp"

namespace gameproof::smt {

using Sentences = std::vector<std::string>;

/// "the hypothesis", or a claim's name. Requires an instance of one of those.
std::string source_of(const Module& module, const Instance& instance);

/// Names the witnesses in the terms that have no name yet, and says what they are.
Sentences introduce_witnesses(Notation& notation, const ProofStep& step, const Terms& terms);
/// Of many reasons of one kind, only the first few are stated.
Sentences cite(Notation& notation, const ProofStep& step, const std::vector<Reason>& reasons);

}  // namespace gameproof::smt
