// A snapshot in the form that the reports of `check` take.
#pragma once

#include <vector>

#include "live/session.hpp"

namespace gameproof::live {

/// The verdicts on these of its claims, at their places in the snapshot's text. It is for the terminal and JSON: the
/// lemmas that gameproof found have only their names, and the proofs belong to other modules.
/// Requires that none of the claims is waiting.
checker::CheckedFile as_checked(const Snapshot& snapshot, const std::vector<ClaimState>& claims);

}  // namespace gameproof::live
