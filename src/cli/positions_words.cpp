#include "cli/positions_words.hpp"

#include <fmt/core.h>

#include <charconv>

#include "cli/values.hpp"
#include "core/list.hpp"
#include "language/source_text.hpp"

namespace gameproof::cli {
namespace {

bool is_blank(char letter) { return letter == ' ' || letter == '\t'; }
bool is_quote(char letter) { return letter == '"' || letter == '\''; }
bool is_operator(char letter) { return std::string_view("+-*/%^&").find(letter) != std::string_view::npos; }

void skip_blanks(std::string_view& text) {
  while (!text.empty() && is_blank(text[0])) text.remove_prefix(1);
}

/// A sign that touches its number starts another value, so "5 -3" is two and "5 - 3" is one.
bool continues(char last, std::string_view rest) {
  if (rest.empty()) return false;
  const bool is_sign = (rest[0] == '-' || rest[0] == '+') && rest.size() > 1 && !is_blank(rest[1]);
  return is_operator(last) || (is_operator(rest[0]) && !is_sign);
}

/// Requires text that starts with no blank and no separator.
std::string_view take_word(std::string_view& text, char separator) {
  if (const std::size_t close = is_quote(text[0]) ? text.find(text[0], 1) : 0; close > 0 && close < text.size()) {
    const std::string_view quoted = text.substr(1, close - 1);
    text.remove_prefix(close + 1);
    return quoted;
  }
  int depth = 0;
  std::size_t end = 0;
  for (; end < text.size(); ++end) {
    const char letter = text[end];
    if (letter >= '0' && letter <= '9') continue;
    if (letter == '(' || letter == '[' || letter == '{') ++depth;
    if (letter == ')' || letter == ']' || letter == '}') --depth;
    if (depth > 0) continue;
    if (letter == separator) break;
    if (!is_blank(letter)) continue;
    std::string_view rest = text.substr(end);
    skip_blanks(rest);
    if (!continues(text[end - 1], rest)) break;
    end = text.size() - rest.size() - 1;
  }
  const std::string_view word = text.substr(0, end);
  text.remove_prefix(end);
  return word;
}

std::optional<Integer> take_plain_number(std::string_view& text) {
  skip_blanks(text);
  std::int64_t number = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  if (error != std::errc()) return std::nullopt;
  text.remove_prefix(static_cast<std::size_t>(end - text.data()));
  skip_blanks(text);
  return number;
}

}  // namespace

std::string_view without_comment(std::string_view line) {
  const std::size_t start = line.find('#');
  if (start == std::string_view::npos) return line;
  for (const std::string_view cell : {"#N/A", "#DIV/0!", "#VALUE!", "#REF!", "#NAME?", "#NUM!", "#NULL!", "#ERROR!"}) {
    if (!line.substr(start).starts_with(cell)) continue;
    throw UsageError(fmt::format("`{}` is a spreadsheet's error; put a number in its place", cell));
  }
  return line.substr(0, start);
}

std::vector<std::string_view> line_words(std::string_view line) {
  // Where semicolons part the fields, a comma is a decimal one, and must not pass for a separator.
  const char separator = line.find(';') == std::string_view::npos ? ',' : ';';
  std::vector<std::string_view> words;
  bool awaits_field = true;
  bool has_empty_field = false;
  for (skip_blanks(line); !line.empty(); skip_blanks(line)) {
    if (line[0] == separator) {
      has_empty_field = has_empty_field || awaits_field;
      awaits_field = true;
      line.remove_prefix(1);
      continue;
    }
    if (has_empty_field) throw UsageError("a field is empty; give it a value, or leave out its separator");
    words.push_back(take_word(line, separator));
    awaits_field = false;
  }
  return words;
}

void open_tuple(std::vector<std::string_view>& words) {
  if (words.size() != 1 || !words[0].starts_with('(')) return;
  const std::string_view inside = tuple_contents(words[0]);
  const bool binds_names = inside.find(':') != std::string_view::npos;  // As in "(count i, j where c: p)".
  if (!binds_names) words = split_outside_brackets(inside, ",");
}

bool has_grouped_digits(std::string_view line) {
  const auto is_digit_at = [&](std::size_t place) { return place < line.size() && language::is_digit(line[place]); };
  bool has_group = false;
  for (std::size_t comma = line.find(',', 1); comma != std::string_view::npos; comma = line.find(',', comma + 1)) {
    has_group = is_digit_at(comma - 1) && is_digit_at(comma + 1) && is_digit_at(comma + 2) && is_digit_at(comma + 3) &&
                !is_digit_at(comma + 4);
    if (!has_group) break;
  }
  return has_group;
}

std::optional<Integer> plain_value(std::string_view text) {
  const bool is_bracketed = text.starts_with('[') && text.ends_with(']');
  if (is_bracketed && has_grouped_digits(text)) return std::nullopt;
  if (is_bracketed) text = text.substr(1, text.size() - 2);
  Values members;
  while (std::optional<Integer> number = take_plain_number(text)) {
    if (text.empty() && members.empty() && !is_bracketed) return number;
    members.push_back(std::move(*number));
    if (text.empty()) return List(std::move(members)).boxed();
    if (text[0] != (is_bracketed ? ',' : '&')) break;
    text.remove_prefix(1);
  }
  return std::nullopt;
}

}  // namespace gameproof::cli
