// Outcomes in endless play, by the forcing and avoidance lemmas of Gameproof/Ranks.
#pragma once

#include <optional>
#include <string>

#include "lean/development/development.hpp"

namespace gameproof::lean {

/// Empty unless the finding has a proof by a rank.
std::optional<std::string> write_rank(Development& development, ClaimId claim, const Finding& finding);

}  // namespace gameproof::lean
