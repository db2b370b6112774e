// A contradiction between formulas, from the summaries of their lists.
#pragma once

#include "lean/lists/workspace.hpp"

namespace gameproof::lean::summaries {

/// A proof of `False`. Throws NoProof.
std::string refute_by_summaries(Workspace& workspace, const Facts& facts);

}  // namespace gameproof::lean::summaries
