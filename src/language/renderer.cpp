#include "language/renderer.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "core/text.hpp"

namespace gameproof::language {
namespace {

constexpr std::size_t bytes_between_landmarks = 256;
constexpr std::uint32_t widest_excerpt = 140;

bool at_line_end(const Cursor& cursor) { return cursor.rest().empty() || cursor.rest()[0] == '\n'; }

/// A span that would run off the end of the excerpt starts in its middle instead.
std::uint32_t first_column_shown(Span span) {
  constexpr std::uint32_t half = widest_excerpt / 2;
  return span.column + std::min(span.length, half) > widest_excerpt ? span.column - half : 1;
}

struct Excerpt {
  std::string source;
  std::string indent;     // What stands under the source before the caret. It keeps the tabs, so the two line up.
  std::size_t width = 0;  // Of the span, as it is shown.
};

/// The line from `cursor` on, as far as it fits.
Excerpt excerpt(Cursor cursor, Span span) {
  const std::uint32_t first = cursor.here().column;
  Excerpt result;
  if (first > 1) result = {"...", "   "};
  for (std::uint32_t column = first; !at_line_end(cursor); ++column) {
    if (column > first + widest_excerpt) {
      result.source += "...";
      break;
    }
    const std::string_view character = cursor.take_character();
    const bool is_tab = character == "\t";
    const std::string shown = is_tab ? "\t" : printable(character);
    const std::size_t width = shown == character ? 1 : shown.size();
    result.source += shown;
    if (column < span.column) {
      result.indent.append(width, is_tab ? '\t' : ' ');
    } else if (column - span.column < span.length) {
      result.width += width;
    }
  }
  return result;
}

}  // namespace

DiagnosticRenderer::DiagnosticRenderer(std::string_view path, std::string_view text, bool colour)
    : path_(printable(path)), landmarks_{Cursor(text)}, colour_(colour) {
  for (Cursor cursor(text); cursor.rest().size() > bytes_between_landmarks;) {
    cursor.take(bytes_between_landmarks);
    while (!cursor.rest().empty() && utf8_length(cursor.rest()) == 0) cursor.take(1);
    landmarks_.push_back(cursor);
  }
}

Cursor DiagnosticRenderer::seek(Span place) const {
  const auto is_before = [&](const Cursor& cursor) {
    return std::pair(cursor.here().line, cursor.here().column) < std::pair(place.line, place.column);
  };
  Cursor cursor = *(std::partition_point(landmarks_.begin() + 1, landmarks_.end(), is_before) - 1);
  while (!cursor.rest().empty() && cursor.here().line < place.line) cursor.take(1);
  while (!at_line_end(cursor) && is_before(cursor)) cursor.take_character();
  return cursor;
}

std::string DiagnosticRenderer::paint(std::string_view code, std::string_view part) const {
  return colour_ ? fmt::format("\033[{}m{}\033[0m", code, part) : std::string(part);
}

std::string DiagnosticRenderer::render(const Diagnostic& diagnostic) const {
  const bool is_error = diagnostic.severity == Severity::Error;
  const std::string_view accent = is_error ? "1;31" : "1;33";
  const Span span = diagnostic.span;
  const std::string place = span.line == 0 ? path_ + ":" : fmt::format("{}:{}:{}:", path_, span.line, span.column);
  std::string result = fmt::format("{} {} {}\n", paint("1", place), paint(accent, is_error ? "error:" : "warning:"),
                                   printable(diagnostic.cause));

  const std::string number = std::to_string(span.line);
  const std::string margin(number.size(), ' ');
  const Excerpt shown = span.line == 0 ? Excerpt() : excerpt(seek({span.line, first_column_shown(span)}), span);
  if (!shown.source.empty()) {
    const std::string caret = "^" + std::string(std::max<std::size_t>(shown.width, 1) - 1, '~');
    result += fmt::format(" {} | {}\n {} | {}{}\n", number, shown.source, margin, shown.indent, paint(accent, caret));
  }
  if (!diagnostic.mend.empty()) {
    result += fmt::format(" {} {} {}\n", margin, paint("1;36", "= help:"), printable(diagnostic.mend));
  }
  return result;
}

std::string render(const Diagnostic& diagnostic, std::string_view path, std::string_view text, bool colour) {
  return DiagnosticRenderer(path, text, colour).render(diagnostic);
}

}  // namespace gameproof::language
