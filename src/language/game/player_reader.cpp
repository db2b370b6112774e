#include "language/game/player_reader.hpp"

#include <fmt/core.h>

#include "core/vectors.hpp"
#include "language/players.hpp"
#include "language/vocabulary.hpp"

namespace gameproof::language {
namespace {

/// The pair that an earlier game has declared, if `name` is one of them.
const std::vector<std::string>* pair_with(std::string_view name, const Scope& scope) {
  if (!scope.values.contains(name)) return nullptr;
  for (const Game& game : scope.module.games) {
    if (is_among(std::string(name), game.players)) return &game.players;
  }
  return nullptr;
}

void check_name(NameSyntax name, const std::vector<std::string>& pair, const Settings& settings, const Scope& scope,
                const Game& game) {
  constexpr const char* rename = "give the player another name";
  const std::string quoted = quote(name.text);
  const std::vector<std::string>* earlier = pair_with(name.text, scope);
  if (name.text == mover_name) scope.reporter.fail(name.span, "`mover` means whichever player is to move", rename);
  if (earlier != nullptr && *earlier != pair) {
    scope.reporter.fail(name.span, fmt::format("{} is already one of the players `{}`", quoted, joined(*earlier)),
                        "declare the same two in the same order, or choose two new names");
  }
  if (is_among(std::string(name.text), names_of(game.variables))) {
    scope.reporter.fail(name.span, quoted + " is already a coordinate of this game", rename);
  }
  if (earlier == nullptr && settings.contains(std::string(name.text))) {
    scope.reporter.fail(name.span, quoted + " is a player, so --set cannot give it a value", "leave that setting out");
  }
  const auto value = scope.values.find(name.text);
  if (value == scope.values.end()) return;
  if (!value->second.index) throw Refusal();
  if (scope.module.definitions[*value->second.index].is_player) return;
  scope.reporter.fail(
      name.span,
      fmt::format("{} is already the {} at line {}", quoted, scope.noun_of(value->second), value->second.span.line),
      rename);
}

void check_pair(const std::vector<NameSyntax>& names, const std::vector<std::string>& pair, const Settings& settings,
                const Scope& scope, const Game& game) {
  const Span span = join(names[0].span, names[1].span);
  if (pair[0] == pair[1]) scope.reporter.fail(span, "both players have the same name", "give each a name of its own");
  if (!game.players.empty() && game.players != pair) {
    scope.reporter.fail(span, fmt::format("this game inherits the players `{}`", joined(game.players)),
                        "remove this rule");
  }
  for (const NameSyntax name : names) check_name(name, pair, settings, scope, game);
  if (!game.players.empty()) return;
  constexpr std::string_view clash = "with `players`, `mover` is the player to move, but it is already";
  if (is_among(std::string(mover_name), names_of(game.variables))) {
    scope.reporter.fail(span, fmt::format("{} a coordinate of this game", clash), "give the coordinate another name");
  }
  if (const auto value = scope.values.find(mover_name); value != scope.values.end()) {
    scope.reporter.fail(
        span, fmt::format("{} the {} at line {}", clash, scope.noun_of(value->second), value->second.span.line),
        "give that another name");
  }
}

void add_const(NameSyntax name, std::size_t value, Scope& scope) {
  if (scope.values.contains(name.text)) return;
  Definition player;
  player.name = name.text;
  player.span = name.span;
  player.body = make_number(value, name.span);
  player.is_const = true;
  player.is_player = true;
  scope.definition_asks_games.push_back(false);
  scope.values.emplace(name.text, Symbol{name.span, scope.module.add(std::move(player))});
}

}  // namespace

bool declare_players(const std::vector<NameSyntax>& names, const Settings& settings, Scope& scope, Game& game) {
  const std::vector<std::string> pair = {std::string(names[0].text), std::string(names[1].text)};
  try {
    check_pair(names, pair, settings, scope, game);
  } catch (const Refusal&) {
    return false;
  }
  add_const(names[0], 0, scope);
  add_const(names[1], 1, scope);
  game.players = pair;
  return true;
}

void add_mover(Game& game) {
  const auto shift = [](ExprPtr& expr) {
    if (expr) expr = deepen(expr, 0, 1);
  };
  game.variables.insert(game.variables.begin(), {std::string(mover_name)});
  shift(game.where);
  for (Ending& ending : game.endings) shift(ending.condition);
  for (ExprPtr& term : game.decreases) shift(term);
  for (Move& move : game.moves) {
    shift(move.where);
    shift(move.target);
    shift(move.score);
  }
}

std::optional<std::size_t> find_player(NameSyntax name, const Game& game, Reporter& reporter) {
  for (std::size_t player = 0; player < game.players.size(); ++player) {
    if (game.players[player] == name.text) return player;
  }
  if (name.text == mover_name) {
    reporter.error(name.span, "every move is made by the mover", "leave out `by mover`: the move then belongs to both");
  } else if (game.players.empty()) {
    reporter.error(name.span, fmt::format("{} is no player, since this game has no `players`", quote(name.text)),
                   suggest(name.text, {std::string(mover_name)},
                           fmt::format("add a rule that names both, as in `players {}, other`", name.text)));
  } else {
    const std::string both = fmt::format("write {} or {}", quote(game.players[0]), quote(game.players[1]));
    reporter.error(name.span, "unknown player " + quote(name.text), suggest(name.text, game.players, both));
  }
  return std::nullopt;
}

}  // namespace gameproof::language
