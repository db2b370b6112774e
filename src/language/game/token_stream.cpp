#include "language/game/token_stream.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "language/vocabulary.hpp"

namespace gameproof::language {
namespace {

using Kind = Token::Kind;

struct Habit {
  std::string_view written;
  std::string_view mend;
};

/// Words and symbols that other languages put after an operand.
constexpr auto infix_habits = std::to_array<Habit>({
    {"mod", "write `a % m` for the remainder"},
    {"modulo", "write `a % m` for the remainder"},
    {"rem", "write `a % m` for the remainder"},
    {"div", "write `floor(a / b)`"},
    {"is", "write `even(n)`, `odd(n)` or `a == b`"},
    {"elif", "write `else if`"},
    {"for", "write `forall x in h: p` for a condition, or `[e for x in h]`, in square brackets, for a list"},
    {"contains", "write `x in h`"},
    {"&", "`&` only joins heaps: write `and` between conditions, or `bit_and(a, b)`"},
    {"->", "`->` stands only in `legal(p -> q)`: write `implies` between conditions, and `:` before a body"},
    {".", "no full stop ends a declaration: remove it"},
    {"..", "a range stands alone after `in`: write `x in 1..9`, or `x in 1..3 or x in {7, 9}`"},
});

bool ends_operand(const Token& token) {
  return token.kind == Kind::Name || token.kind == Kind::Number || token.is(")") || token.is("]") || token.is("true") ||
         token.is("false");
}

std::string describe(const Token& token) {
  return token.kind == Kind::End ? "the end of the text" : quote(token.written);
}

}  // namespace

TokenStream::TokenStream(std::string_view text, Reporter& reporter)
    : reporter_(reporter), lexer_(text, reporter), current_(lexer_.next()) {}

const Token& TokenStream::peek_ahead(std::size_t skipped) {
  while (ahead_.size() <= skipped) ahead_.push_back(lexer_.next());
  return ahead_[skipped];
}

bool TokenStream::at_declaration() {
  if (current_.is_name("given")) return peek_second().kind == Kind::Name && !at_rule();
  return at("lemma") || at("theorem") || at("conjecture") || at("fallacy") || at("def") || at("const") || at("game") ||
         at("automaton");
}

bool TokenStream::at_rule() {
  return at("move") || at("ends") || at("misere") || at("decreases") || is_unreserved_rule_after(0);
}

bool TokenStream::is_unreserved_rule_after(std::size_t skipped) {
  const Token& first = skipped == 0 ? current_ : peek_ahead(skipped - 1);
  if (first.kind != Kind::Name) return false;
  const Token& second = peek_ahead(skipped);
  if (second.is_name("wins") && peek_ahead(skipped + 1).is("when")) return true;
  if (first.is_name("players")) return second.kind == Kind::Name && peek_ahead(skipped + 1).is(",");
  return (first.is_name("draw") && second.is("when")) || (first.is_name("endless") && second.is_name("play"));
}

const Token& TokenStream::take() {
  previous_ = std::move(current_);
  current_ = ahead_.empty() ? lexer_.next() : std::move(ahead_.front());
  if (!ahead_.empty()) ahead_.pop_front();
  return previous_;
}

bool TokenStream::accept(std::string_view word) {
  if (!at(word)) return false;
  take();
  return true;
}

void TokenStream::expect(std::string_view word, std::string_view mend) {
  if (!accept(word)) unexpected(quote(word), mend);
}

void TokenStream::close(std::string_view closer, Span opened) {
  if (accept(closer)) return;
  const bool has_moved_on = at_end() || at_declaration() || at_rule() || (at("}") && current_.starts_line);
  if (has_moved_on) fail(opened, "this bracket is never closed", "add " + quote(closer));
  unexpected(quote(closer), fmt::format("close the bracket at line {}, column {}", opened.line, opened.column));
}

NameSyntax TokenStream::name(std::string_view role) {
  if (current_.kind == Kind::Word && is_reserved(current_.text) && !current_.starts_line && !at("where")) {
    const Token& word = take();
    fail(word.span, fmt::format("{} is a reserved word, and cannot be {}", quote(word.text), role),
         "choose another, such as " + quote(std::string(word.text) + "_"));
  }
  if (current_.kind != Kind::Name)
    unexpected(role, "a name starts with a letter, and goes on with letters, digits or `_`");
  const Token& token = take();
  return {token.text, token.span};
}

void TokenStream::note_value(std::string_view name, bool outlives_declaration) {
  if (lower_case(name) != "list") return;
  list_is_value_ = true;
  if (outlives_declaration) list_stays_value_ = true;
}

std::vector<VariableSyntax> TokenStream::variables(bool precedes_body) {
  std::vector<VariableSyntax> result;
  do {
    VariableSyntax& variable = result.emplace_back(VariableSyntax{name("a variable")});
    note_value(variable.name.text, false);
    if (at(":")) read_type(variable, precedes_body);
    if (at("in") && precedes_body && result.size() > 1) {
      fail(current_.span, "only one variable can stand before `in`",
           "write `forall x in h: forall y in h: p` for a list, and put a set or a range in the `where` part");
    }
    if (at("in")) refuse_range(current_.span, variable.name.text);
  } while (accept(","));
  return result;
}

void TokenStream::refuse_range(Span in, std::string_view variable) {
  fail(in, "a variable's range does not follow it here",
       fmt::format("put it in the `where` part: `where {} in ...`", variable));
}

void TokenStream::read_type(VariableSyntax& variable, bool precedes_body) {
  variable.is_signed = peek_second().is("int");
  if (precedes_body && !variable.is_signed) {
    if (peek_second().kind != Kind::Name || lower_case(peek_second().text) != "list") return;
    const Token& after = peek_third();
    if (!after.is("where") && (list_is_value_ || !(after.is(":") || after.is(",")))) return;
  }
  take();
  const Span start = current_.span;
  if (variable.is_signed) take();
  variable.is_list = current_.is_name("list");
  if (variable.is_list) take();
  const bool goes_on = at("[") || at("<") || at("int") || current_.is_name("of") || current_.is_name("list");
  if ((variable.is_signed || variable.is_list) && !goes_on) return;
  if (current_.kind == Kind::Invalid) throw Refusal();
  fail(
      join(start, current_.span), "the only types that can be written are `int`, `list` and `int list`",
      "write `x` alone for 0, 1, 2, ..., `x: int` for any integer, and `h: list` or `h: int list` for a list of those");
}

void TokenStream::refuse_habit() {
  if (at(",") && !previous_.grouping.empty()) {
    report_grouping(reporter_, previous_.span, previous_.grouping, Severity::Error);
    throw Refusal();
  }
  const std::string lower = lower_case(current_.text);
  for (const Habit& habit : infix_habits) {
    if (habit.written != lower || (!ends_operand(previous_) && !previous_.is("}"))) continue;
    fail(current_.span, describe(current_) + " cannot stand here", std::string(habit.mend));
  }
  if (current_.kind == Kind::Name && is_reserved(lower)) {
    fail(current_.span, describe(current_) + " is not a keyword: keywords are in lower case", "write " + quote(lower));
  }
  if (current_.starts_line || !ends_operand(previous_)) return;
  if (previous_.kind == Kind::Name && (current_.is_name("wins") || current_.is_name("loses")) &&
      peek_second().is("(")) {
    const bool is_simple = peek_third().kind == Kind::Name || peek_third().kind == Kind::Number;
    const std::string_view position = is_simple && peek_ahead(2).is(")") ? peek_third().text : "...";
    const std::string query =
        fmt::format("{}({}, {})", current_.is_name("wins") ? "win" : "lose", previous_.text, position);
    fail(current_.span, describe(current_) + " cannot stand here",
         fmt::format("write {}, which says that the player to move {}", quote(query), current_.text));
  }
  if (find_builtin(previous_.text) != nullptr && (current_.kind == Kind::Name || current_.kind == Kind::Number)) {
    fail(current_.span, "a function's arguments stand in brackets",
         "write " + quote(find_builtin(previous_.text)->usage));
  }
  if (previous_.kind == Kind::Number && current_.kind == Kind::Number) {
    fail(current_.span, "two numbers stand side by side", "put an operator or a comma between them, or write `1_000`");
  }
  const bool is_factor = at("(") || at("phi") || (current_.kind == Kind::Name && current_.text.size() <= 2);
  if (is_factor && (previous_.kind == Kind::Number || (previous_.is(")") && at("(")))) {
    fail(current_.span, "an operator is missing before " + describe(current_), "for a product write `*`");
  }
}

void TokenStream::unexpected(std::string_view expected, std::string_view mend) {
  if (current_.kind == Kind::Invalid) throw Refusal();
  refuse_habit();
  std::string advice(mend);
  if (current_.kind == Kind::Name) {
    advice = suggest(current_.text, {"where", "when", "with", "then", "else", "implies", "divides", "decreases", "iff"},
                     std::move(advice));
  }
  // What is missing at the end of a line belongs to that line.
  const bool is_cut_short = at_end() || (current_.starts_line && (at_declaration() || at_rule() || at("}")));
  const Span last = previous_.span;
  fail(is_cut_short && last.line != 0 ? Span{last.line, last.column + last.length, 1} : current_.span,
       fmt::format("expected {}, but found {}", expected, describe(current_)),
       advice.empty() ? fmt::format("write {} here", expected) : advice);
}

void report_grouping(Reporter& reporter, Span start, std::string_view grouping, Severity severity) {
  std::string mended(grouping);
  std::ranges::replace(mended, ',', '_');
  start.length = static_cast<std::uint32_t>(grouping.size());
  if (severity == Severity::Error) {
    reporter.error(start, "commas do not group the digits of " + quote(grouping), "write " + quote(mended));
  } else {
    reporter.warning(start, quote(grouping) + " is read as a list of numbers",
                     "write " + quote(mended) + " for one number, or put a space after each comma");
  }
}

}  // namespace gameproof::language
