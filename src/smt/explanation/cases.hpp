// Retelling a finished proof for its outline.
#pragma once

#include "smt/explanation/stated.hpp"
#include "smt/instantiation/loop.hpp"

namespace gameproof::smt {

/// Asks Z3 about parts of the step, with no instances but its own. What it cannot settle cheaply is told less finely.
std::shared_ptr<const Explanation> explain(Workspace& workspace, const StatedClaim& stated, const ProofStep& step);

}  // namespace gameproof::smt
