// Decoded .game text to tokens, one at a time. Spellings from other languages are reported and read as meant.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "language/reporter.hpp"
#include "language/source_text.hpp"

namespace gameproof::language {

struct Token {
  /// A Word is a reserved word or a symbol. An Invalid token has been reported.
  enum class Kind : std::uint8_t { Name, Number, Word, Invalid, End };

  Kind kind = Kind::End;
  std::string_view text;     // A Word in its plain spelling: "<=" for "≤".
  std::string_view written;  // As it stands in the source.
  Span span;
  bool starts_line = false;
  std::string_view grouping;  // "9,172,016", on the 9.
  std::string documentation;  // The `##` lines before it.

  bool is(std::string_view word) const { return kind == Kind::Word && text == word; }
  bool is_name(std::string_view name) const { return kind == Kind::Name && text == name; }
};

class Lexer {
 public:
  Lexer(std::string_view text, Reporter& reporter) : text_(text), cursor_(text), reporter_(reporter) {}
  Token next();

 private:
  void report(Span span, std::string cause, std::string mend);
  std::string skip_comments();
  bool skip_foreign_comment();
  void read_word(Token& token);
  void read_number(Token& token);
  void refuse_number_suffix(Token& token);
  void read_symbol(Token& token);
  void refuse_character(Token& token);
  std::string_view grouping_at(std::string_view rest) const;

  std::string_view text_;
  Cursor cursor_;
  Reporter& reporter_;
  std::uint32_t last_line_ = 0;
  std::uint32_t lost_line_ = 0;  // After an Invalid token, more errors on its line would be noise.
};

}  // namespace gameproof::language
