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

std::string_view bar_to_sums(const Game& game) {
  if (!game.players.empty()) return "`players`";
  if (game.allows_endless_play) return "`endless play draws`";
  return has_draws(game) ? "`draw when`" : "`mover wins when`";
}

const Ending& written_ending(const Game& written, std::size_t lowered) {
  std::size_t made = 0;
  for (const Ending& ending : written.endings) {
    made += ending.winner ? 2 : 1;  // As lower_players() makes them: one for each mover.
    if (lowered < made) return ending;
  }
  throw InternalFault("an ending has no written form");
}

std::string ending_words(const Game& game, const Ending& ending) {
  if (ending.winner) return game.players[*ending.winner] + " wins";
  if (ending.outcome == Outcome::Draw) return "draw";
  if (ending.outcome == Outcome::Win) return "mover wins";
  // Only a game that the checker makes up has a lost ending, and in misère play the language has no words for it.
  return ending.outcome && game.is_misere ? "mover loses" : "ends";
}

}  // namespace gameproof::language
