// The parsers' view of the tokens: looking ahead, expecting, and saying what went wrong.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "language/game/lexer.hpp"
#include "language/game/syntax.hpp"

namespace gameproof::language {

class TokenStream {
 public:
  TokenStream(std::string_view text, Reporter& reporter);

  const Token& peek() const { return current_; }
  const Token& peek_second();
  const Token& previous() const { return previous_; }
  bool at(std::string_view word) const { return current_.is(word); }
  bool at_end() const { return current_.kind == Token::Kind::End; }
  bool at_declaration() const;
  bool at_rule() const;

  /// The result is valid until the next call.
  const Token& take();
  bool accept(std::string_view word);
  /// `mend` is used if nothing more specific can be said.
  void expect(std::string_view word, std::string_view mend = {});
  /// Expects `closer` for the bracket at `opened`.
  void close(std::string_view closer, Span opened);
  /// `role` is "a name for the move", for example.
  NameSyntax name(std::string_view role);
  /// variable { "," variable }
  std::vector<VariableSyntax> variables();

  [[noreturn]] void fail(Span span, const std::string& cause, const std::string& mend) {
    reporter_.fail(span, cause, mend);
  }
  /// The next token is not `expected`. Recognises the usual reasons.
  [[noreturn]] void unexpected(std::string_view expected, std::string_view mend = {});
  Reporter& reporter() { return reporter_; }

 private:
  void refuse_habit();

  Reporter& reporter_;
  Lexer lexer_;
  Token previous_;
  Token current_;
  std::optional<Token> second_;
};

/// Reports "9,172,016", which starts at `start`, where a list does not fit.
void report_grouping(Reporter& reporter, Span start, std::string_view grouping, Severity severity);

}  // namespace gameproof::language
