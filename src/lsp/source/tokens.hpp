// The tokens of a whole text, errors and all, and the way back from them to the text.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "language/game/lexer.hpp"
#include "lsp/source/index.hpp"

namespace gameproof::lsp::source {

using language::Token;
/// The number of a token. It also stands for the gap before that token, where a word could be typed.
using Slot = std::size_t;

/// Text beyond this many tokens is not indexed, which bounds the time and memory of each keystroke.
inline constexpr std::size_t most_tokens = 500'000;

class Tokens {
 public:
  explicit Tokens(std::string_view text);
  // The tokens point into text_.
  Tokens(const Tokens&) = delete;
  Tokens& operator=(const Tokens&) = delete;

  /// The slot of the End token.
  Slot end() const { return tokens_.size() - 1; }
  /// The End token for any slot beyond it.
  const Token& operator[](Slot slot) const { return slot < end() ? tokens_[slot] : tokens_.back(); }

  Range range(Slot slot) const;
  /// Of the token that `place` is inside or just after, if that is a word or a number. Otherwise of the next token.
  Slot slot_at(Place place) const;
  std::string_view text_before(Slot slot) const;
  bool is_in_comment(Place place) const;
  /// The line where the token's `##` text starts, or else its own.
  std::uint32_t first_line(Slot slot) const;
  /// The tokens before `end`, without comments and line breaks, and cut short if they are many.
  std::string on_one_line(Slot first, Slot end) const;

 private:
  std::string text_;
  std::vector<Token> tokens_;
};

}  // namespace gameproof::lsp::source
