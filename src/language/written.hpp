// Finds the way back from a lowered module to the declarations that the user wrote, where givens or players
// are in play.
#pragma once

#include <optional>
#include <vector>

#include "core/module.hpp"

namespace gameproof::language {

inline const Module& as_written(const Module& module) { return module.written ? *module.written : module; }

/// Open or fixed.
bool is_given(const Module& module, Declaration declaration);
/// Whether it is a given that shares the declaration of the one before.
bool continues_given(const Module& module, Declaration declaration);
/// The givens that one `given` declares, in order.
std::vector<DefinitionId> group_of(const Module& module, DefinitionId given);

/// Whether the file declares it, and lowering has put givens before its variables and into its `where`.
bool has_gained_givens(const Module& module, Declaration declaration);

/// The game of the file that has just these rules: `game` itself, or the one that it is a copy of, as for --misere.
std::optional<GameId> declared_origin(const Module& module, GameId game);
/// How `game` would have been written. `origin` is its declared_origin().
Game written_game(const Module& module, GameId game, GameId origin);
/// Where the written module has the rules or body to print for it. Empty if the lowered ones are printed.
std::optional<Declaration> written_source(const Module& module, Declaration declaration);

/// Module::order, with the givens that it needs and what those and the written declarations use. Nothing calls a
/// given after lowering, so an excerpt that was chosen by its calls lacks them.
std::vector<Declaration> order_with_givens(const Module& module);

}  // namespace gameproof::language
