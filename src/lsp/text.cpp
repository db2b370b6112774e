#include "lsp/text.hpp"

#include <algorithm>

#include "core/text.hpp"

namespace gameproof::lsp {
namespace {

constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";

std::size_t units_of(std::size_t character_bytes, Encoding encoding) {
  if (encoding == Encoding::Utf8) return character_bytes;
  return encoding == Encoding::Utf16 && character_bytes == 4 ? 2 : 1;
}

}  // namespace

Text::Text(std::string bytes, Encoding encoding) : bytes_(std::move(bytes)), encoding_(encoding) {
  std::size_t start = 0;
  for (std::size_t at = 0; at < bytes_.size(); ++at) {
    if (bytes_[at] != '\n' && bytes_[at] != '\r') continue;
    lines_.push_back({start, at});
    start = at + character_bytes(at);
    at = start - 1;
  }
  lines_.push_back({start, bytes_.size()});
}

std::string_view Text::line_end() const {
  if (lines_.size() == 1) return "\n";
  return std::string_view(bytes_).substr(lines_[0].end, lines_[1].start - lines_[0].end);
}

std::size_t Text::offset_at(Position position) const {
  return position.line < lines_.size() ? advance(lines_[position.line], position.character, encoding_) : bytes_.size();
}

Position Text::position_at(std::size_t offset) const { return locate(lines_, offset, encoding_); }

// Decoding drops a byte-order mark and joins CRLF. Every other character becomes just one, though perhaps another:
// even a line end that the client does not count.
void Text::align_with(std::string_view decoded) {
  std::size_t at = bytes_.starts_with(byte_order_mark) ? byte_order_mark.size() : 0;
  decoded_lines_ = {{at, at}};
  for (; !decoded.empty() && at < bytes_.size(); decoded.remove_prefix(utf8_length(decoded))) {
    at += character_bytes(at);
    if (decoded.front() == '\n') decoded_lines_.push_back({at, at});
    decoded_lines_.back().end = at;
  }
}

std::size_t Text::offset_of(source::Place place) const {
  if (place.line == 0) return 0;
  if (place.line > decoded_lines_.size()) return bytes_.size();
  return advance(decoded_lines_[place.line - 1], std::max<std::size_t>(place.column, 1) - 1, Encoding::Utf32);
}

source::Place Text::place_at(std::size_t offset) const {
  const Position found = locate(decoded_lines_, offset, Encoding::Utf32);
  return {static_cast<std::uint32_t>(found.line + 1), static_cast<std::uint32_t>(found.character + 1)};
}

std::string_view Text::excerpt(source::Range range) const {
  const std::size_t start = offset_of(range.start);
  return std::string_view(bytes_).substr(start, offset_of(range.end) - start);
}

/// CRLF counts as one character.
std::size_t Text::character_bytes(std::size_t offset) const {
  const std::string_view rest = std::string_view(bytes_).substr(offset);
  return rest.starts_with("\r\n") ? 2 : std::max<std::size_t>(utf8_length(rest), 1);
}

std::size_t Text::advance(Line line, std::size_t units, Encoding encoding) const {
  std::size_t at = line.start;
  while (at < line.end) {
    const std::size_t size = character_bytes(at);
    if (units_of(size, encoding) > units) break;
    units -= units_of(size, encoding);
    at += size;
  }
  return at;
}

Position Text::locate(const std::vector<Line>& lines, std::size_t offset, Encoding encoding) const {
  const auto line = std::ranges::upper_bound(lines.begin() + 1, lines.end(), offset, {}, &Line::start) - 1;
  Position position = {.line = static_cast<std::size_t>(line - lines.begin())};
  for (std::size_t at = line->start; at < std::min(offset, line->end); at += character_bytes(at)) {
    position.character += units_of(character_bytes(at), encoding);
  }
  return position;
}

}  // namespace gameproof::lsp
