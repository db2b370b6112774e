// Refutations as SMT-LIB scripts: the same text for Z3 and, with comments, for a certificate.
#pragma once

#include "smt/proof/derivation.hpp"

namespace gameproof::smt {

/// The goal is assertion 0, and the instances follow. Nothing if bit-vectors cannot hold the goal.
/// Requires no comments, or one for each assertion.
std::optional<Script> write_script(const Module& module, const Refutation& query,
                                   const std::vector<std::string>& comments = {});

/// "win_equation", "xor_step", "hypothesis".
std::string lemma_name(const Instance& instance);

}  // namespace gameproof::smt
