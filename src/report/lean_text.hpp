// Phrases about Lean that several reports share.
#pragma once

#include <string>
#include <vector>

#include "lean/status.hpp"

namespace gameproof::report {

/// "confirmed", or "no proof: its verdict is `bounded`".
std::string status_text(const lean::ClaimStatus& status);
/// "24 confirmed, 2 with no proof". Empty if no claim has a status.
std::string lean_tally(const std::vector<checker::CheckedFile>& files, const lean::Statuses& statuses);

}  // namespace gameproof::report
