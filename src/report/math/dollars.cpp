#include "report/math/dollars.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "language/source_text.hpp"
#include "report/math/parser.hpp"

namespace gameproof::report {
namespace {

constexpr std::size_t nowhere = std::string_view::npos;

bool is_blank(char c) { return c == ' ' || c == '\t'; }

/// The length of the `\text{...}` that `text` starts with, whose words may hold formulas of their own; or 0.
std::size_t words_length(std::string_view text) {
  if (!text.starts_with("\\text{") && !text.starts_with("\\textrm{") && !text.starts_with("\\mbox{")) return 0;
  std::size_t open_braces = 0;
  for (std::size_t i = text.find('{'); i < std::min(text.size(), longest_formula) && text[i] != '`'; ++i) {
    if (text[i] == '\\') {
      ++i;
    } else if (text[i] == '{') {
      ++open_braces;
    } else if (text[i] == '}' && --open_braces == 0) {
      return i + 1;
    }
  }
  return 0;
}

/// The place of the next dollar sign or backtick, or of the end.
std::size_t next_stop(std::string_view text, std::size_t from) {
  while (from < text.size() && text[from] != '$' && text[from] != '`') {
    from += text[from] == '\\' ? std::max<std::size_t>(words_length(text.substr(from)), 2) : 1;
  }
  return std::min(from, text.size());
}

/// What starts at the dollar sign at `begin`, unless that is just a dollar sign.
std::optional<DollarSpan> span_at(std::string_view text, std::size_t begin) {
  const std::string_view mark = text.substr(begin).starts_with("$$") ? "$$" : "$";
  const std::size_t start = begin + mark.size();
  const std::size_t stop = next_stop(text, start);
  const std::string_view source = text.substr(start, stop - start);
  if (source.find_first_not_of(" \t") == nowhere) return std::nullopt;

  const bool has_mark = text.substr(stop).starts_with(mark);
  DollarSpan span = {.begin = begin, .end = has_mark ? stop + mark.size() : stop, .is_display = mark == "$$"};
  const bool precedes_digit = span.end < text.size() && language::is_digit(text[span.end]);
  const bool is_tight = !is_blank(source.front()) && !is_blank(source.back()) && !precedes_digit;
  if (has_mark && (span.is_display || is_tight)) {
    std::variant<MathNode, MathFault> parsed = parse_math(source);
    if (MathFault* fault = std::get_if<MathFault>(&parsed)) {
      fault->offset += start;
      span.fault = std::move(*fault);
    } else {
      span.formula = std::get<MathNode>(std::move(parsed));
    }
    return span;
  }
  const bool looks_like_tex = !language::is_digit(source.front()) && source.find_first_of("\\^") != nowhere;
  if (!looks_like_tex || source.find("\\$") != nowhere) return std::nullopt;
  span.end = start;
  span.fault = {begin, mark.size(), fmt::format("nothing closes this `{}`", mark),
                span.is_display ? "end it with `$$`"
                                : "end it with `$`, with no space just inside either sign and no digit after it; or "
                                  "write `\\$` for a dollar sign"};
  return span;
}

}  // namespace

std::vector<DollarSpan> dollar_spans(std::string_view paragraph) {
  std::vector<DollarSpan> spans;
  std::size_t place = 0;
  while (place < paragraph.size()) {
    std::optional<DollarSpan> span;
    if (paragraph[place] == '`') {
      const std::size_t close = paragraph.find('`', place + 1);
      if (close != nowhere) place = close;
    } else if (paragraph.substr(place).starts_with("\\$")) {
      span = {.begin = place, .end = place + 2};
    } else if (paragraph[place] == '$') {
      span = span_at(paragraph, place);
    }
    place = span ? span->end : place + 1;
    if (span) spans.push_back(std::move(*span));
  }
  return spans;
}

}  // namespace gameproof::report
