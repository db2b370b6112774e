// The parsers' view of the tokens: looking ahead, expecting, and saying what went wrong.
#pragma once

#include <deque>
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
  const Token& peek_second() { return peek_ahead(0); }
  const Token& peek_third() { return peek_ahead(1); }
  const Token& previous() const { return previous_; }
  bool at(std::string_view word) const { return current_.is(word); }
  bool at_end() const { return current_.kind == Token::Kind::End; }
  bool at_declaration();
  bool at_rule();
  /// Whether the token after the next `skipped` opens a rule, though it is a name. No expression can go on like that.
  bool is_unreserved_rule_after(std::size_t skipped);

  /// The result is valid until the next call.
  const Token& take();
  bool accept(std::string_view word);
  /// `mend` is used if nothing more specific can be said.
  void expect(std::string_view word, std::string_view mend = {});
  /// Expects `closer` for the bracket at `opened`.
  void close(std::string_view closer, Span opened);
  /// `role` is "a name for the move", for example.
  NameSyntax name(std::string_view role);
  /// variable { "," variable }. `precedes_body` if they are a quantifier's, where `: list` could also open the body.
  std::vector<VariableSyntax> variables(bool precedes_body = false);
  /// Refuses `x in 1..9` where `x` is declared.
  [[noreturn]] void refuse_range(Span in, std::string_view variable);

  /// Notes the name of a variable or a const, since `list` is a type only where it cannot be that name.
  void note_value(std::string_view name, bool outlives_declaration);
  void start_declaration() { list_is_value_ = list_stays_value_; }

  [[noreturn]] void fail(Span span, const std::string& cause, const std::string& mend) {
    reporter_.fail(span, cause, mend);
  }
  /// The next token is not `expected`. Recognises the usual reasons.
  [[noreturn]] void unexpected(std::string_view expected, std::string_view mend = {});
  Reporter& reporter() { return reporter_; }

 private:
  const Token& peek_ahead(std::size_t skipped);
  void read_type(VariableSyntax& variable, bool precedes_body);
  void refuse_habit();

  Reporter& reporter_;
  Lexer lexer_;
  Token previous_;
  Token current_;
  std::deque<Token> ahead_;
  bool list_is_value_ = false;
  bool list_stays_value_ = false;
};

/// Reports "9,172,016", which starts at `start`, where a list does not fit.
void report_grouping(Reporter& reporter, Span start, std::string_view grouping, Severity severity);

}  // namespace gameproof::language
