#include "report/markup.hpp"

#include <algorithm>

#include "core/text.hpp"

namespace gameproof::report {
namespace {

/// Requires one well-formed character. UTF-8 sorts as its code points do.
bool is_allowed(std::string_view character) {
  if (character == "\n" || character == "\t") return true;
  const bool is_control = character < " " || (character >= "\x7F" && character < "\u00A0");
  return !is_control && character != "\uFFFE" && character != "\uFFFF";
}

}  // namespace

std::vector<std::string_view> split(std::string_view text, char separator) {
  std::vector<std::string_view> parts;
  while (!text.empty()) {
    parts.push_back(text.substr(0, text.find(separator)));
    text.remove_prefix(std::min(parts.back().size() + 1, text.size()));
  }
  return parts;
}

std::string_view trimmed(std::string_view text) {
  const std::size_t first = text.find_first_not_of(" \t\r");
  if (first == std::string_view::npos) return {};
  return text.substr(first, text.find_last_not_of(" \t\r") + 1 - first);
}

std::string valid_text(std::string_view bytes) {
  std::string text;
  while (!bytes.empty()) {
    const std::size_t length = utf8_length(bytes);
    text += length > 0 && is_allowed(bytes.substr(0, length)) ? bytes.substr(0, length) : "\uFFFD";
    bytes.remove_prefix(length == 0 ? 1 : length);
  }
  return text;
}

std::string escape_markup(std::string_view bytes) {
  std::string text;
  for (const char c : valid_text(bytes)) {
    switch (c) {
      case '&': text += "&amp;"; break;
      case '<': text += "&lt;"; break;
      case '>': text += "&gt;"; break;
      case '"': text += "&quot;"; break;
      default: text += c;
    }
  }
  return text;
}

}  // namespace gameproof::report
