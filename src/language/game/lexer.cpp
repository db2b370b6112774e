// Longest match over a table of spellings.
#include "language/game/lexer.hpp"

#include <fmt/core.h>

#include <array>
#include <optional>

#include "language/vocabulary.hpp"

namespace gameproof::language {
namespace {

struct Spelling {
  std::string_view written;
  std::string_view meant;  // Empty if there is no telling.
  std::string_view mend;   // Empty if the spelling is allowed.
};

// A spelling comes before any that it begins with.
constexpr auto spellings = std::to_array<Spelling>({
    {"<=>", "iff", "write `iff`"},
    {"<->", "iff", "write `iff`"},
    {"==>", "implies", "write `implies`"},
    {"===", "==", "write `==`"},
    {"!==", "!=", "write `!=`"},
    {"...", "..", "write a range as `1..9`"},
    {"..=", "..", "write `..`, which includes both ends"},
    {"&&", "and", "write `and`"},
    {"||", "or", "write `or`"},
    {"/\\", "and", "write `and`"},
    {"\\/", "or", "write `or`"},
    {"**", "^", "write `2 ^ n`, or `pow(a, b)`"},
    {"=>", "", "write `implies`, or `>=` to compare"},
    {"=<", "<=", "write `<=`"},
    {"<>", "!=", "write `!=`"},
    {"/=", "!=", "write `!=`"},
    {":=", "", "write `=` after the name of a `const` or a `let`, and `:` before any other body"},
    {"<<", "", "write `a * 2 ^ b`"},
    {">>", "", "write `floor(a / 2 ^ b)`"},
    {"::", "", "write `[x] ++ r`"},
    {"++", "++"},
    {"==", "=="},
    {"!=", "!="},
    {"<=", "<="},
    {">=", ">="},
    {"->", "->"},
    {"..", ".."},
    {"≤", "<="},
    {"≥", ">="},
    {"⩽", "<="},
    {"⩾", ">="},
    {"≠", "!="},
    {"−", "-"},
    {"×", "*"},
    {"·", "*"},
    {"⋅", "*"},
    {"→", "->"},
    {"¬", "not"},
    {"∧", "and"},
    {"∨", "or"},
    {"⇒", "implies"},
    {"⟹", "implies"},
    {"⇔", "iff"},
    {"⟺", "iff"},
    {"⊕", "xor"},
    {"∀", "forall"},
    {"∃", "exists"},
    {"∈", "in"},
    {"φ", "phi"},
    {"ϕ", "phi"},
    {"!", "not", "write `not`"},
    {"~", "not", "write `not`"},
    {"|", "", "write `d divides n`; or `or`, `bit_or(a, b)` or `abs(n)` if that is meant"},
    {"∣", "divides", "write `d divides n`"},
    {"?", "", "write `if c then a else b`"},
    {"–", "-", "this is a dash: write `-`"},
    {"—", "-", "this is a dash: write `-`"},
    {"‐", "-", "this is a hyphen: write `-`"},
    {"÷", "/", "write `floor(a / b)` or `ceil(a / b)`"},
    {"∉", "", "write `not in`"},
    {"↔", "iff", "write `iff`"},
    {"≡", "", "write `a % m == r`"},
    {"√", "", "write `sqrt(2)` inside `floor` or `ceil`, or `isqrt(n)`"},
    {"²", "", "write `^ 2`"},
    {"³", "", "write `^ 3`"},
    {"…", "", "write a range as `1..9`"},
    {"⌊", "", "write `floor(a / b)`"},
    {"⌈", "", "write `ceil(a / b)`"},
    {"√", "", "write `isqrt(n)`"},
});

/// Each of these stands for itself, unless it begins one of the spellings above.
constexpr std::string_view punctuation = "(),:{}[]+-*/%^<>=&.";

std::optional<Spelling> find_spelling(std::string_view text) {
  for (const Spelling& spelling : spellings) {
    if (spelling.written[0] == text[0] && text.starts_with(spelling.written)) return spelling;
  }
  if (punctuation.find(text[0]) == std::string_view::npos) return std::nullopt;
  return Spelling{text.substr(0, 1), text.substr(0, 1)};
}

std::size_t count_while(std::string_view text, bool (*test)(char), std::size_t from = 0) {
  while (from < text.size() && test(text[from])) ++from;
  return from;
}

bool has_digit_at(std::string_view text, std::size_t at) { return at < text.size() && is_digit(text[at]); }

std::string_view documentation_line(std::string_view comment) {
  comment.remove_prefix(comment.starts_with("## ") ? 3 : 2);
  return comment.substr(0, comment.find_last_not_of(" \t") + 1);
}

}  // namespace

void Lexer::report(Span span, std::string cause, std::string mend) {
  if (span.line != lost_line_) reporter_.error(span, std::move(cause), std::move(mend));
}

Token Lexer::next() {
  Token token;
  token.documentation = skip_comments();
  token.span = cursor_.here();
  token.starts_line = token.span.line != last_line_;
  last_line_ = token.span.line;
  const std::string_view rest = cursor_.rest();
  if (rest.empty()) return token;
  if (is_letter(rest[0])) {
    read_word(token);
  } else if (is_digit(rest[0])) {
    read_number(token);
  } else {
    read_symbol(token);
  }
  token.written = rest.substr(0, rest.size() - cursor_.rest().size());
  token.span = cursor_.since(token.span);
  if (token.kind == Token::Kind::Invalid) lost_line_ = token.span.line;
  return token;
}

std::string Lexer::skip_comments() {
  std::string documentation;
  std::uint32_t documented_line = 0;
  for (cursor_.skip_spaces(); !cursor_.rest().empty(); cursor_.skip_spaces()) {
    if (cursor_.rest()[0] != '#') {
      if (skip_foreign_comment()) continue;
      break;
    }
    const std::uint32_t line = cursor_.here().line;
    const std::string_view comment = cursor_.take_line();
    if (line == last_line_ || !comment.starts_with("##") || comment.starts_with("###")) continue;
    if (!documentation.empty()) documentation += line == documented_line + 1 ? "\n" : "\n\n";
    documentation += documentation_line(comment);
    documented_line = line;
  }
  documentation.erase(documentation.find_last_not_of('\n') + 1);
  return documentation;
}

/// Reports and passes over what other languages ignore.
bool Lexer::skip_foreign_comment() {
  const std::string_view rest = cursor_.rest();
  const Span start = cursor_.here();
  const bool starts_line = start.line != last_line_;
  if (rest.starts_with(';')) {
    report(start, "`;` is not part of the language", "remove it; a comment starts with `#`");
    starts_line ? cursor_.take_line() : cursor_.take(1);
  } else if (rest.starts_with("/*")) {
    report({start.line, start.column, 2}, "`/*` does not start a comment", "start each line of it with `#`");
    const std::size_t end = rest.find("*/", 2);
    cursor_.take(end == std::string_view::npos ? end : end + 2);
  } else if (starts_line && rest.starts_with("//")) {
    report({start.line, start.column, 2}, "`//` does not start a comment", "write `#`");
    cursor_.take_line();
  } else {
    return false;
  }
  return true;
}

void Lexer::read_word(Token& token) {
  const std::string_view rest = cursor_.rest();
  for (const std::string_view accented : {"mis\u00E8re", "mise\u0300re"}) {
    if (!rest.starts_with(accented) || count_while(rest, is_alphanumeric, accented.size()) > accented.size()) continue;
    cursor_.take(accented.size());
    token.kind = Token::Kind::Word;
    token.text = "misere";
    return;
  }
  token.text = cursor_.take(count_while(rest, is_alphanumeric));
  token.kind = is_reserved(token.text) ? Token::Kind::Word : Token::Kind::Name;
  // A letter of another script belongs to the word: one mistake, not two.
  const std::string_view after = cursor_.rest();
  if (utf8_length(after) > 1 && !cursor_.at_space() && !find_spelling(after)) refuse_character(token);
}

void Lexer::read_number(Token& token) {
  const std::string_view rest = cursor_.rest();
  std::size_t end = count_while(rest, is_digit);
  while (has_digit_at(rest, end + 1) && rest[end] == '_') end = count_while(rest, is_digit, end + 1);
  token.kind = Token::Kind::Number;
  token.grouping = grouping_at(rest);
  token.text = cursor_.take(end);
  if (end < rest.size() && (is_letter(rest[end]) || (rest[end] == '.' && has_digit_at(rest, end + 1)))) {
    refuse_number_suffix(token);
  }
}

void Lexer::refuse_number_suffix(Token& token) {
  const std::string_view suffix = cursor_.take(count_while(cursor_.rest(), is_alphanumeric, 1));
  const std::string whole = quote(std::string(token.text) + std::string(suffix));
  const Span span = cursor_.since(token.span);
  const bool ends_in_digits = suffix.size() > 1 && count_while(suffix, is_digit, 1) == suffix.size();
  token.kind = Token::Kind::Invalid;
  if (suffix[0] == '.') {
    report(span, whole + " is not an integer",
           "write a fraction as in `floor(3 * n / 2)`, and group digits as in `1_000`");
  } else if (ends_in_digits && (suffix[0] == 'e' || suffix[0] == 'E')) {
    report(span, whole + " is not an integer",
           "write " + quote(fmt::format("{} * 10 ^ {}", token.text, suffix.substr(1))));
  } else if (suffix[0] == '_' || (token.text == "0" && suffix.size() > 1)) {
    report(span, whole + " is not a number", "write it in decimal, with `_` only between digits");
  } else if (is_reserved(suffix)) {
    report(span, whole + " is not a number", "put a space before " + quote(suffix));
  } else {
    report(span, whole + " is neither a number nor a name",
           "for a product write " + quote(fmt::format("{} * {}", token.text, suffix)));
  }
}

/// The whole run of digits and commas that starts at `rest`, if it looks like one number in groups of three.
std::string_view Lexer::grouping_at(std::string_view rest) const {
  const std::string_view before = text_.substr(0, text_.size() - rest.size());
  if (before.ends_with(',') && before.size() > 1 && is_digit(before[before.size() - 2])) return {};
  const std::size_t first = count_while(rest, is_digit);
  if (first > 3 || rest[0] == '0') return {};
  std::size_t end = first;
  for (; has_digit_at(rest, end + 1) && rest[end] == ','; end += 4) {
    if (count_while(rest, is_alphanumeric, end + 1) != end + 4 || count_while(rest, is_digit, end + 1) != end + 4) {
      return {};
    }
  }
  return end == first ? std::string_view() : rest.substr(0, end);
}

void Lexer::read_symbol(Token& token) {
  const std::string_view rest = cursor_.rest();
  if (rest.starts_with("//")) {
    report({token.span.line, token.span.column, 2}, "`//` is not part of the language",
           "write `floor(a / b)` to divide, or `#` to start a comment");
    token.kind = Token::Kind::Invalid;
    cursor_.take_line();
    return;
  }
  const std::optional<Spelling> spelling = find_spelling(rest);
  if (!spelling) return refuse_character(token);
  cursor_.take(spelling->written.size());
  token.kind = spelling->meant.empty() ? Token::Kind::Invalid : Token::Kind::Word;
  token.text = spelling->meant;
  if (spelling->mend.empty()) return;
  report(cursor_.since(token.span), quote(spelling->written) + " is not part of the language",
         std::string(spelling->mend));
}

void Lexer::refuse_character(Token& token) {
  token.kind = Token::Kind::Invalid;
  const Span span = cursor_.here();
  report(span, describe_character(cursor_.take_character()) + " cannot stand outside a comment",
         "retype or remove it; names are made of `a` to `z`, `A` to `Z`, digits and `_`");
}

}  // namespace gameproof::language
