// Which game a query without a game's name is about.
#pragma once

#include <optional>

#include "core/module.hpp"

namespace gameproof::language {

/// The last that is declared before the claim. For a claim that has no place in the file, the last of all.
std::optional<GameId> nearest_game(const Module& module, ClaimId claim);

}  // namespace gameproof::language
