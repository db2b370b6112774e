#include "language/nearest_game.hpp"

namespace gameproof::language {

std::optional<GameId> nearest_game(const Module& module, ClaimId claim) {
  const auto line = module.claims[claim].span.line;
  std::optional<GameId> nearest;
  for (GameId id = 0; id < module.games.size(); ++id) {
    const bool is_before = module.is_declared({Declaration::Kind::Game, id}) && module.games[id].span.line <= line;
    if (line == 0 || is_before) nearest = id;
  }
  return nearest;
}

}  // namespace gameproof::language
