// Proofs about the outcomes of games with endless play. docs/endless-play.md has the method.
#pragma once

#include <optional>

#include "lists/workshop.hpp"

namespace gameproof::endless {

/// The last game with endless play whose outcomes the claim asks for, itself or through defs.
std::optional<GameId> endless_game_of(const Module& module, const Claim& claim);

/// Requires such a game, no lists, and that all which the claim and the facts depend on is well-formed. Gives Proved
/// (defined and true) or Unknown. An Unknown may carry values at which the claim is suspected to fail.
/// Only an interrupt or a fault throws.
Finding prove(lists::Workshop& workshop, ClaimId claim, Budget& budget);

}  // namespace gameproof::endless
