// The language's own words, each with how it is written and what it means.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>

#include "lsp/source/index.hpp"

namespace gameproof::lsp::source {

/// What may stand in a slot.
enum class Fit : std::uint8_t {
  Word,         // One keyword, which the grammar asks for by name.
  Declaration,  // These three: the words that open one.
  Rule,
  Operand,
  Operator,
  Builtin,
  Question,  // About a game.
  Game,      // The rest are names from the text.
  Claim,
  Move,
  Player,
};

struct Entry {
  Fit fit = Fit::Word;
  std::string_view word;
  std::string_view signature;
  std::string_view meaning;  // One sentence of Markdown.

  Kind kind() const { return fit == Fit::Builtin || fit == Fit::Question ? Kind::Builtin : Kind::Keyword; }
};

std::span<const Entry> glossary();
/// Null if there is none. `sum`, `xor` and `draw` are each a Keyword and a Builtin.
const Entry* find_entry(Kind kind, std::string_view word);
bool is_question(std::string_view word);

}  // namespace gameproof::lsp::source
