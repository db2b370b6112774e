// Guesses a rank: a list of terms, ordered lexicographically. Nothing here is trusted.
#pragma once

#include <optional>

#include "endless/demands.hpp"

namespace gameproof::endless {

/// One that meets all the demands; it has no terms if there are none.
std::optional<Exprs> fit_rank(const Arena& arena, const Demands& demands, const ExprPtr& members);

}  // namespace gameproof::endless
