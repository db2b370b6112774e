// What each name means at the place that is being read.
#pragma once

#include <map>
#include <optional>
#include <set>
#include <string_view>
#include <vector>

#include "language/game/syntax.hpp"
#include "language/reporter.hpp"

namespace gameproof::language {

/// A declaration with an error keeps its name but has no index, so that its uses cause no more errors.
struct Symbol {
  Span span;
  std::optional<std::size_t> index;
};
using Symbols = std::map<std::string_view, Symbol>;

/// The def whose head or body is being read, and which is not yet in the module.
struct OpenDefinition {
  std::string_view name;
  std::size_t arity = 0;
  std::optional<Type> type;  // Empty until the body has been looked at.
  bool is_in_body = false;
  bool calls_itself = false;
};

struct Scope {
  Module& module;
  Reporter& reporter;

  Symbols values;  // Consts, givens, and defs without parameters.
  Symbols functions;
  Symbols games;
  Symbols claims;
  std::optional<Symbol> nearest_game;
  std::set<GameId> incomplete_games;        // A rule with an error may be missing from these.
  std::vector<bool> definition_asks_games;  // By DefinitionId: it uses `win` or the like, directly or not.

  std::vector<Variable> variables;                  // By slot.
  std::size_t inherited_variables = 0;              // The first slots, when they come from the game before `with`.
  std::map<std::size_t, std::optional<Type>> lets;  // The slots that `let` binds.
  std::optional<OpenDefinition> definition;
  bool is_in_rules = false;
  bool is_in_given = false;
  bool is_typed_value = false;  // On the command line or in play, where nothing can be declared.
  bool asks_games = false;      // Of the declaration so far.

  /// Brings variables into scope, and gives them. Empty, with none added, if there would be too many.
  std::optional<std::vector<Variable>> bind(const std::vector<VariableSyntax>& declared);
  std::optional<std::size_t> find_slot(std::string_view name) const;
  /// Empty for a `let` whose value has an error.
  std::optional<Type> type_of(std::size_t slot) const;
  /// "given", "player", or "const or def".
  std::string_view noun_of(const Symbol& value) const;
  /// Null, with an error unless the game is broken, if there is no such game.
  const Symbol* find_game(NameSyntax name) const;
  /// Reports a name that `symbols` already has, and leaves that one its meaning. `noun` is "game", for example.
  void declare(Symbols& symbols, NameSyntax name, std::optional<std::size_t> index, std::string_view noun) const;
};

std::vector<std::string> names_of(const Symbols& symbols);

}  // namespace gameproof::language
