// Claims that follow from periods.
#pragma once

#include <optional>
#include <string>

#include "lean/development/development.hpp"

namespace gameproof::lean {

/// Empty unless the finding's method is periodicity.
std::optional<std::string> write_periodicity(Development& development, ClaimId claim, const Finding& finding);

}  // namespace gameproof::lean
