// A proof about lists that is made of proofs about their expansions.
#pragma once

#include <string>
#include <vector>

#include "core/proof.hpp"

namespace gameproof::lists::fixed {

struct ProvedCase {
  std::string condition;  // "len(h) == 3"; empty if the declaration has no list variable.
  ProofPtr proof;
};

/// `rules` show that the expanded games and defs are well-formed. They belong to the certificate, not to the outline.
ProofPtr proof_by_cases(std::vector<ProvedCase> cases, std::vector<ProofPtr> rules);
bool is_by_cases(const Proof& proof);

}  // namespace gameproof::lists::fixed
