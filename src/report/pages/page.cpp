#include "report/pages/page.hpp"

#include <fmt/core.h>

#include <cctype>

namespace gameproof::report {

Text plain(std::string text) { return {{Style::Plain, std::move(text)}}; }

void append(Text& text, std::string_view more) {
  if (more.empty()) return;
  if (text.empty() || text.back().style != Style::Plain) text.emplace_back();
  text.back().text += more;
}

void append(Text& text, const Text& more) {
  for (const Phrase& phrase : more) {
    if (phrase.style == Style::Plain) {
      append(text, phrase.text);
    } else {
      text.push_back(phrase);
    }
  }
}

Text prose(std::string_view line) {
  Text text;
  while (true) {
    const std::size_t open = line.find('`');
    const std::size_t close = open == std::string_view::npos ? open : line.find('`', open + 1);
    if (close == std::string_view::npos) break;
    if (close == open + 1) {
      append(text, line.substr(0, close + 1));
    } else {
      append(text, line.substr(0, open));
      text.push_back({Style::Code, std::string(line.substr(open + 1, close - open - 1))});
    }
    line.remove_prefix(close + 1);
  }
  append(text, line);
  return text;
}

std::string encode_address(std::string_view path) {
  std::string address;
  for (const char c : path) {
    const auto byte = static_cast<unsigned char>(c);
    const bool is_safe = (byte < 0x80 && std::isalnum(byte) != 0) || c == '/' || c == '.' || c == '_' || c == '-';
    address += is_safe ? std::string(1, c) : fmt::format("%{:02X}", byte);
  }
  return address;
}

}  // namespace gameproof::report
