#include "lsp/source/tokens.hpp"

#include <algorithm>
#include <optional>

namespace gameproof::lsp::source {
namespace {

constexpr std::size_t longest_signature = 300;

Place start_of(const Token& token) { return {token.span.line, token.span.column}; }

}  // namespace

Tokens::Tokens(std::string_view text) : text_(text) {
  // A reporter gives up after some errors, so a fresh one takes its place after each.
  std::vector<Diagnostic> ignored;
  std::optional<language::Reporter> reporter(std::in_place, ignored);
  language::Lexer lexer(text_, *reporter);
  while (tokens_.empty() || tokens_.back().kind != Token::Kind::End) {
    try {
      tokens_.push_back(lexer.next());
    } catch (const language::TooManyErrors&) {
      // A long run of foreign comments. The lexer goes on where it stopped.
    }
    if (tokens_.size() > most_tokens) tokens_.back() = {.span = tokens_.back().span};
    if (ignored.empty()) continue;
    ignored.clear();
    reporter.emplace(ignored);
  }
}

Range Tokens::range(Slot slot) const {
  const Span span = (*this)[slot].span;
  return {{span.line, span.column}, {span.line, span.column + span.length}};
}

Slot Tokens::slot_at(Place place) const {
  const auto is_before = [&](const Token& token) { return start_of(token) < place; };
  const Slot next = std::partition_point(tokens_.begin(), tokens_.end() - 1, is_before) - tokens_.begin();
  if (next == 0) return next;
  const std::string_view before = tokens_[next - 1].written;
  const bool is_word = !before.empty() && language::is_alphanumeric(before[0]);
  return is_word && range(next - 1).touches(place) ? next - 1 : next;
}

std::string_view Tokens::text_before(Slot slot) const {
  const std::string_view text = text_;
  return slot < end() ? text.substr(0, tokens_[slot].written.data() - text.data()) : text;
}

bool Tokens::is_in_comment(Place place) const {
  language::Cursor cursor(text_);
  while (!cursor.rest().empty() && cursor.here().line < place.line) {
    cursor.take_line();
    cursor.take(1);
  }
  // The language has no strings, so each `#` starts a comment.
  while (!cursor.rest().empty() && cursor.here().line == place.line && cursor.here().column < place.column) {
    if (cursor.take_character() == "#") return true;
  }
  return false;
}

std::uint32_t Tokens::first_line(Slot slot) const {
  const Token& token = (*this)[slot];
  if (token.documentation.empty() || slot >= end()) return token.span.line;
  const char* const gap = slot == 0 ? text_.data() : tokens_[slot - 1].written.data();
  language::Cursor cursor(std::string_view(gap, token.written.data() - gap));
  const std::uint32_t lines_before = slot == 0 ? 0 : tokens_[slot - 1].span.line - 1;
  if (slot > 0) cursor.take_line();
  for (cursor.skip_spaces(); !cursor.rest().empty(); cursor.skip_spaces()) {
    const std::string_view comment = cursor.take_line();
    if (comment.starts_with("##") && !comment.starts_with("###")) return lines_before + cursor.here().line;
  }
  return token.span.line;
}

std::string Tokens::on_one_line(Slot first, Slot end) const {
  std::string line;
  for (Slot slot = first; slot < end; ++slot) {
    const std::string_view written = (*this)[slot].written;
    if (slot > first && range(slot - 1).end != range(slot).start) line += ' ';
    if (line.size() + written.size() > longest_signature) return line + "...";
    line += written;
  }
  return line;
}

}  // namespace gameproof::lsp::source
