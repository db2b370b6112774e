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
/// The rule that keeps a game from sums and Grundy values, between backticks. Requires that there is one.
std::string_view bar_to_sums(const Game& game);
/// The rule of a written game from which lowering made the ending with this index.
const Ending& written_ending(const Game& written, std::size_t lowered);
/// The words before `when`.
std::string ending_words(const Game& game, const Ending& ending);

}  // namespace gameproof::language
