// A document's text as the client has it, and the three ways to name a place in it: the client's Position, an offset
// in bytes, and the reader's Place in the decoded text.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "lsp/source/index.hpp"

namespace gameproof::lsp {

/// The unit in which the client counts along a line.
enum class Encoding : std::uint8_t { Utf8, Utf16, Utf32 };

/// Both count from 0. A line ends with LF, CRLF or CR.
struct Position {
  std::size_t line = 0;
  std::size_t character = 0;

  friend bool operator==(const Position&, const Position&) = default;
};

class Text {
 public:
  /// Requires valid UTF-8.
  explicit Text(std::string bytes = {}, Encoding encoding = Encoding::Utf16);

  const std::string& bytes() const { return bytes_; }
  /// That of the first line.
  std::string_view line_end() const;

  /// Beyond the end of a line or of the text, it is that end. Within a character, it is that character's start.
  std::size_t offset_at(Position position) const;
  Position position_at(std::size_t offset) const;

  /// Learns where the lines of `decoded` start. It is what the reader made of these bytes.
  void align_with(std::string_view decoded);
  /// These two require align_with(). Line 0, which is no place, is the start of the text.
  std::size_t offset_of(source::Place place) const;
  source::Place place_at(std::size_t offset) const;

  std::string_view excerpt(source::Range range) const;

 private:
  /// Offsets, without the line end.
  struct Line {
    std::size_t start = 0;
    std::size_t end = 0;
  };

  std::size_t character_bytes(std::size_t offset) const;
  std::size_t advance(Line line, std::size_t units, Encoding encoding) const;
  Position locate(const std::vector<Line>& lines, std::size_t offset, Encoding encoding) const;

  std::string bytes_;
  Encoding encoding_;
  std::vector<Line> lines_;
  std::vector<Line> decoded_lines_ = {Line()};
};

}  // namespace gameproof::lsp
