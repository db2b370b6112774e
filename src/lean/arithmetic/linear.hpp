// Claims that follow by linear arithmetic alone, which Lean decides by itself.
#pragma once

#include <optional>
#include <string>

#include "lean/development/development.hpp"

namespace gameproof::lean {

/// Whether the term or formula has only linear arithmetic, and no quantifier or call.
bool is_linear(const ExprPtr& expr);

/// Empty unless Z3 proves the claim with all else taken as unknown: games, recursive defs, lists, products, built-ins
/// on digits, and each quantifier that would need a witness.
std::optional<std::string> prove_linear(Development& development, ClaimId claim);

}  // namespace gameproof::lean
