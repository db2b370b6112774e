// What the reader, lowering and the printer share about games with players.
#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <string_view>

#include "core/module.hpp"

namespace gameproof::language {

inline constexpr std::string_view mover_name = "mover";

/// The coordinates that the user lists, in the game's head and in targets. Requires a written game.
std::span<const Variable> listed_coordinates(const Game& game);
/// A call of the const that names this player, 0 or 1. Requires players.
ExprPtr make_player(const Module& module, const Game& game, std::size_t player, Span span = {});
/// `1 - player`.
ExprPtr other_player(const ExprPtr& player);
/// The words before `when`.
std::string ending_words(const Game& game, const Ending& ending);

}  // namespace gameproof::language
