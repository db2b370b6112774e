// Links: proved claims that give a game's values by those of a reduced game, or by a recursive def.
#pragma once

#include <optional>
#include <vector>

#include "checker/claim_check.hpp"
#include "discovery/deciding_terms.hpp"

namespace gameproof::checker {

struct Link {
  GameId game = 0;
  ValueKind kind = ValueKind::Outcome;
  ClaimId claim = 0;
  /// The condition for losing, or the value, over the game's variables: a query about another game, or a call.
  ExprPtr value;
  std::optional<discovery::DecidingTerm> deciding;  // If the other game is reduced by it.
};

/// Whether the rules multiply or divide, and have nothing that a link cannot carry. It costs next to nothing.
bool may_have_link(Engines& engines, GameId game);

/// Requires may_have_link(). The link's claim and those that it rests on become facts, and are added to `lemmas`.
std::optional<Link> find_link(Engines& engines, GameId game, ValueKind kind, std::vector<CheckedClaim>& lemmas,
                              Budget& budget);

/// `stem`, with a number if anything in the module has that name.
std::string unused_name(const Module& module, const std::string& stem);

}  // namespace gameproof::checker
