// Claims whose lists have fixed lengths. Each is proved from claims about integers, one for each choice of lengths.
#pragma once

#include <optional>
#include <string>

#include "lean/development/development.hpp"

namespace gameproof::lean {

/// Empty unless the checker proved the claim by writing its lists out.
std::optional<std::string> write_fixed_lengths(Development& development, ClaimId claim, const Finding& finding);

}  // namespace gameproof::lean
