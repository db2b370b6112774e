#include "language/players.hpp"

#include <algorithm>

#include "core/errors.hpp"

namespace gameproof::language {

std::span<const Variable> listed_coordinates(const Game& game) {
  return std::span(game.variables).subspan(game.players.empty() ? 0 : 1);
}

ExprPtr make_player(const Module& module, const Game& game, std::size_t player, Span span) {
  const auto found = std::ranges::find_if(module.definitions, [&](const Definition& definition) {
    return definition.is_player && definition.name == game.players[player];
  });
  GAMEPROOF_REQUIRE(found != module.definitions.end());
  return make_call(static_cast<DefinitionId>(found - module.definitions.begin()), Type::Integer, {}, span);
}

ExprPtr other_player(const ExprPtr& player) {
  const Span span = player->span;
  return make(Op::Add, {make_number(1, span), make(Op::Negate, {player}, span)}, span);
}

std::string ending_words(const Game& game, const Ending& ending) {
  if (ending.winner) return game.players[*ending.winner] + " wins";
  if (ending.outcome == Outcome::Draw) return "draw";
  if (ending.outcome == Outcome::Win) return "mover wins";
  // Only a game that the checker makes up has a lost ending, and in misère play the language has no words for it.
  return ending.outcome && game.is_misere ? "mover loses" : "ends";
}

}  // namespace gameproof::language
