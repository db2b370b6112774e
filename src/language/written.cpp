#include "language/written.hpp"

#include <set>

namespace gameproof::language {
namespace {

Declaration definition(DefinitionId id) { return {Declaration::Kind::Definition, id}; }

/// What must be printed before or with it.
std::vector<Declaration> needed_by(const Module& module, Declaration declaration) {
  const std::optional<Declaration> source = written_source(module, declaration);
  std::vector<Declaration> needed =
      used_directly(source ? expressions(as_written(module), *source) : expressions(module, declaration));
  for (const DefinitionId given : module.head(declaration).givens) needed.push_back(definition(given));
  if (!is_given(module, declaration)) return needed;
  if (continues_given(module, declaration)) needed.push_back(definition(declaration.index - 1));
  if (const Declaration next = definition(declaration.index + 1); continues_given(module, next)) needed.push_back(next);
  return needed;
}

}  // namespace

bool is_given(const Module& module, Declaration declaration) {
  return declaration.kind == Declaration::Kind::Definition && declaration.index < module.definitions.size() &&
         module.definitions[declaration.index].given;
}

bool continues_given(const Module& module, Declaration declaration) {
  return is_given(module, declaration) && module.definitions[declaration.index].given->continues;
}

std::vector<DefinitionId> group_of(const Module& module, DefinitionId given) {
  while (continues_given(module, definition(given))) --given;
  std::vector<DefinitionId> group = {given};
  while (continues_given(module, definition(++given))) group.push_back(given);
  return group;
}

bool has_gained_givens(const Module& module, Declaration declaration) {
  return module.written && module.is_declared(declaration) && !module.head(declaration).givens.empty();
}

std::optional<GameId> declared_origin(const Module& module, GameId game) {
  if (module.is_declared({Declaration::Kind::Game, game})) return game;
  const Exprs rules = expressions(module, {Declaration::Kind::Game, game});
  for (GameId id = 0; id < module.written->games.size(); ++id) {
    const bool has_same_players = module.games[id].players == module.games[game].players;
    if (has_same_players && expressions(module, {Declaration::Kind::Game, id}) == rules) return id;
  }
  return std::nullopt;
}

Game written_game(const Module& module, GameId game, GameId origin) {
  Game written = as_written(module).games[origin];
  if (game == origin) return written;
  const Game& copy = module.games[game];
  written.name = copy.name;
  written.documentation = copy.documentation;
  written.is_misere = copy.is_misere;
  written.allows_endless_play = copy.allows_endless_play;
  written.extends.reset();
  return written;
}

std::optional<Declaration> written_source(const Module& module, Declaration declaration) {
  if (is_given(module, declaration) || has_gained_givens(module, declaration)) return declaration;
  const bool has_players =
      declaration.kind == Declaration::Kind::Game && !module.games[declaration.index].players.empty();
  const std::optional<GameId> origin = has_players ? declared_origin(module, declaration.index) : std::nullopt;
  if (!origin) return std::nullopt;
  return Declaration{Declaration::Kind::Game, *origin};
}

std::vector<Declaration> order_with_givens(const Module& module) {
  if (!module.written) return module.order;
  std::set<Declaration> needed(module.order.begin(), module.order.end());
  for (std::vector<Declaration> pending = module.order; !pending.empty();) {
    const Declaration next = pending.back();
    pending.pop_back();
    for (const Declaration other : needed_by(module, next)) {
      if (needed.insert(other).second) pending.push_back(other);
    }
  }
  if (needed.size() == module.order.size()) return module.order;
  std::vector<Declaration> order;
  for (const Declaration declaration : module.written->order) {
    if (needed.contains(declaration)) order.push_back(declaration);
  }
  for (const Declaration declaration : module.order) {
    if (!module.is_declared(declaration)) order.push_back(declaration);
  }
  return order;
}

}  // namespace gameproof::language
