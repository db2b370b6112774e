// The `players` of a game: their consts, the coordinate `mover`, and their names in other rules.
#pragma once

#include <optional>
#include <vector>

#include "language/game/scope.hpp"
#include "language/reader.hpp"

namespace gameproof::language {

/// Declares the consts, unless an earlier game has, and names them in `game`, which holds just what it inherits.
/// False after an error.
bool declare_players(const std::vector<NameSyntax>& names, const Settings& settings, Scope& scope, Game& game);
/// Makes `mover` the first coordinate, also in the rules that `game` holds so far.
void add_mover(Game& game);
/// 0 or 1. Empty, with an error, if `game` has no such player.
std::optional<std::size_t> find_player(NameSyntax name, const Game& game, Reporter& reporter);

}  // namespace gameproof::language
