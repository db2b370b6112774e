#include "language/source_text.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <optional>

namespace gameproof::language {
namespace {

using namespace std::string_view_literals;

constexpr char32_t replacement = 0xFFFD;

char32_t byte_at(std::string_view bytes, std::size_t index) { return static_cast<unsigned char>(bytes[index]); }
bool is_surrogate(char32_t code) { return code >= 0xD800 && code <= 0xDFFF; }

/// The first character, if it is well-formed UTF-8.
std::optional<char32_t> first_code(std::string_view bytes) {
  const std::size_t size = utf8_length(bytes);
  if (size == 0) return std::nullopt;
  char32_t code = size == 1 ? byte_at(bytes, 0) : byte_at(bytes, 0) & (0x7FU >> size);
  for (std::size_t i = 1; i < size; ++i) code = code << 6 | (byte_at(bytes, i) & 0x3F);
  return code;
}

/// Writes characters as UTF-8, with one kind of line end and nothing that could steer a terminal.
class CleanText {
 public:
  void add(char32_t code) {
    const bool ends_crlf = code == '\n' && after_return_;
    after_return_ = code == '\r';
    if (ends_crlf) return;
    if (code == '\n' || code == '\r') return encode('\n');
    if (code == 0x85 || code == 0x2028 || code == 0x2029) return encode(rare_line_end);
    if (code == '\f' || code == '\v' || code == 0x1A) return encode(' ');  // 0x1A ends a DOS file.
    const bool is_control = (code < ' ' && code != '\t') || (code >= 0x7F && code < 0xA0);
    encode(is_control || code == 0xFFFE || code == 0xFFFF ? replacement : code);
  }
  /// Unicode's own line ends count only in a file that has no others; elsewhere one is a stray in pasted text.
  std::string finish() {
    const bool has_line_ends = text_.find('\n') < text_.find_last_not_of('\n');
    std::ranges::replace(text_, rare_line_end, has_line_ends ? ' ' : '\n');
    return std::move(text_);
  }

 private:
  static constexpr char rare_line_end = '\0';

  void encode(char32_t code) {
    const int following = code < 0x80 ? 0 : code < 0x800 ? 1 : code < 0x10000 ? 2 : 3;
    const char32_t mark = following == 0 ? 0 : (0xFF80U >> following) & 0xFF;
    text_ += static_cast<char>(mark | code >> 6 * following);
    for (int i = following - 1; i >= 0; --i) text_ += static_cast<char>(0x80 | (code >> 6 * i & 0x3F));
  }

  std::string text_;
  bool after_return_ = false;
};

/// A byte that is not UTF-8 is most often Windows-1252.
char32_t legacy_code(char32_t byte) {
  constexpr std::u32string_view windows = U"€�‚ƒ„…†‡ˆ‰Š‹Œ�Ž��‘’“”•–—˜™š›œ�žŸ";
  return byte < 0xA0 ? windows[byte - 0x80] : byte;
}

std::string decode_utf8(std::string_view bytes) {
  CleanText text;
  while (!bytes.empty()) {
    const std::optional<char32_t> code = first_code(bytes);
    text.add(code ? *code : legacy_code(byte_at(bytes, 0)));
    bytes.remove_prefix(code ? utf8_length(bytes) : 1);
  }
  return text.finish();
}

std::string decode_utf16(std::string_view bytes, bool big_endian) {
  const auto unit = [&](std::size_t at) -> char32_t {
    if (at + 1 >= bytes.size()) return replacement;
    return byte_at(bytes, big_endian ? at : at + 1) << 8 | byte_at(bytes, big_endian ? at + 1 : at);
  };
  CleanText text;
  for (std::size_t at = 0; at < bytes.size(); at += 2) {
    char32_t code = unit(at);
    if ((code & 0xFC00) == 0xD800 && (unit(at + 2) & 0xFC00) == 0xDC00) {
      at += 2;
      code = 0x10000 + ((code & 0x3FF) << 10 | (unit(at) & 0x3FF));
    }
    text.add(is_surrogate(code) ? replacement : code);
  }
  return text.finish();
}

/// What the file is, if it is plainly not text that can be read; otherwise empty.
std::string_view foreign_format(std::string_view bytes) {
  if (bytes.starts_with("\xFF\xFE\0\0"sv) || bytes.starts_with("\0\0\xFE\xFF"sv)) return "UTF-32 text";
  if (bytes.starts_with("{\\rtf")) return "rich text (RTF)";
  if (bytes.starts_with("%PDF")) return "a PDF document";
  if (bytes.starts_with("PK\3\4")) return "a zip archive or a word processor's document";
  if (bytes.starts_with("\x1F\x8B")) return "compressed with gzip";
  const auto is_nul_at = [&](std::size_t at) { return at < bytes.size() && bytes[at] == '\0'; };
  for (const std::size_t high : {0, 1}) {
    if (is_nul_at(high) && is_nul_at(high + 2) && is_nul_at(high + 4) && !is_nul_at(1 - high) && !is_nul_at(3 - high)) {
      return "UTF-16 text without a byte-order mark";
    }
  }
  return {};
}

}  // namespace

std::string decode(std::string_view bytes, Reporter& reporter) {
  if (const std::string_view format = foreign_format(bytes); !format.empty()) {
    reporter.error({}, fmt::format("the file is {}", format), "save it as plain text in UTF-8");
    return {};
  }
  if (bytes.starts_with("\xFF\xFE")) return decode_utf16(bytes.substr(2), false);
  if (bytes.starts_with("\xFE\xFF")) return decode_utf16(bytes.substr(2), true);
  return decode_utf8(bytes.substr(bytes.starts_with("\xEF\xBB\xBF") ? 3 : 0));
}

std::string_view Cursor::take(std::size_t bytes) {
  const std::string_view taken = rest_.substr(0, bytes);
  rest_.remove_prefix(taken.size());
  for (const char c : taken) {
    if (c == '\n') {
      ++line_;
      column_ = 1;
    } else if ((c & 0xC0) != 0x80) {
      ++column_;
    }
  }
  return taken;
}

bool Cursor::at_space() const {
  if (rest_.empty()) return false;
  const char32_t code = first_code(rest_).value_or(replacement);
  return code == ' ' || code == '\n' || code == '\t' || code == 0xA0 || (code >= 0x2000 && code <= 0x200B) ||
         code == 0x202F || code == 0x205F || code == 0x3000 || code == 0xFEFF;
}

void Cursor::skip_spaces() {
  while (at_space()) take_character();
}

std::string describe_character(std::string_view text) {
  const char32_t code = first_code(text).value_or(replacement);
  if (code == replacement) return "a control character or a byte that is not text";
  const std::string shown = "the character " + quote(text.substr(0, utf8_length(text)));
  return code < 0x80 ? shown : fmt::format("{} (U+{:04X})", shown, static_cast<std::uint32_t>(code));
}

}  // namespace gameproof::language
