// What is known of a text: the names that it declares, where each can be used, and what fits in each slot.
// The walker fills it in, and index.cpp and completion.cpp answer from it.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "lsp/source/glossary.hpp"
#include "lsp/source/tokens.hpp"

namespace gameproof::lsp::source {

using SymbolId = std::size_t;

/// How a word is used. Each of the last five has names of its own.
enum class Role : std::uint8_t { None, Keyword, Builtin, Declared, Value, Function, Game, Claim, Move };

/// A declared name. The slots are those of the declaration, rule or binder that declares it.
struct Symbol {
  Kind kind = Kind::Variable;
  Slot name = 0;  // Of the End token while the name is missing.
  Slot first = 0;
  Slot head_end = 0;       // Before the body.
  Slot statement_end = 0;  // Before the hints.
  Slot end = 0;
};

/// A symbol may be used in this role from the slot `first` to the slot `last`.
struct Visibility {
  SymbolId symbol = 0;
  Role role = Role::Value;
  Slot first = 0;
  Slot last = 0;
};

struct GameEntry {
  SymbolId symbol = 0;
  std::optional<std::size_t> parent;  // An earlier entry.
  std::vector<SymbolId> coordinates;  // These two include the inherited ones.
  std::vector<SymbolId> players;
  std::vector<SymbolId> members;  // Its own coordinates, players and moves.
};

struct Offer {
  Slot slot = 0;
  Fit fit = Fit::Word;
  std::string_view word;  // For Fit::Word.
};

struct Use {
  Role role = Role::None;
  std::optional<SymbolId> symbol;  // Not set for Role::Move: see moves_at().
};

struct Analysis {
  explicit Analysis(std::string_view text);

  std::string_view name_of(SymbolId symbol) const { return tokens[symbols[symbol].name].text; }
  /// With its body, if it is not a game or an automaton.
  std::string statement_of(SymbolId symbol) const;
  std::string documentation_of(SymbolId symbol) const;

  /// The top-level symbol whose text `slot` is in, or would go on.
  std::optional<SymbolId> declaration_around(Slot slot) const;
  /// Null outside a game.
  const GameEntry* game_around(Slot slot) const;
  /// The games whose moves a `strategy` may name in `slot`.
  std::vector<std::size_t> games_at(Slot slot) const;
  /// Their moves, the inherited ones too.
  std::vector<SymbolId> moves_at(Slot slot) const;

  Tokens tokens;
  std::vector<Use> uses;  // One for each token.
  std::vector<Symbol> symbols;
  std::vector<SymbolId> declarations;  // The top-level symbols, in order.
  std::vector<GameEntry> games;
  std::vector<Visibility> visibilities;  // By their first slots, so an inner one follows an outer one.
  std::vector<Offer> offers;

 private:
  void link_names();
  /// The last game that starts before `slot`.
  std::optional<std::size_t> game_before(Slot slot) const;
  std::vector<std::size_t> games_asked_by(SymbolId claim) const;
};

/// In completion.cpp.
std::vector<Completion> complete(const Analysis& analysis, Place place);

}  // namespace gameproof::lsp::source
