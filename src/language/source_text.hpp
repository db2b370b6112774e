// Bytes as people save them, to clean UTF-8; and a cursor that keeps its line and column in the result.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

#include "core/text.hpp"
#include "language/reporter.hpp"

namespace gameproof::language {

/// Valid UTF-8 with '\n' line ends and no control characters but tabs. Reports bytes that are not text at all.
std::string decode(std::string_view bytes, Reporter& reporter);

inline bool is_digit(char c) { return c >= '0' && c <= '9'; }
inline bool is_letter(char c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_'; }
inline bool is_alphanumeric(char c) { return is_letter(c) || is_digit(c); }

/// Walks over decoded text.
class Cursor {
 public:
  explicit Cursor(std::string_view text) : rest_(text) {}

  std::string_view rest() const { return rest_; }
  /// The place of the next character.
  Span here() const { return {line_, column_, 1}; }
  /// From `start`, on this line, up to the next character.
  Span since(Span start) const { return {start.line, start.column, column_ - start.column}; }

  std::string_view take(std::size_t bytes);
  /// A byte that is not UTF-8 is taken by itself.
  std::string_view take_character() { return take(std::max<std::size_t>(utf8_length(rest_), 1)); }
  /// Up to the line end, which stays.
  std::string_view take_line() { return take(rest_.find('\n')); }
  /// Line ends, and spaces of every width.
  void skip_spaces();
  bool at_space() const;

 private:
  std::string_view rest_;
  std::uint32_t line_ = 1;
  std::uint32_t column_ = 1;
};

/// "the character `é` (U+00E9)", for the first character of `text`.
std::string describe_character(std::string_view text);

}  // namespace gameproof::language
