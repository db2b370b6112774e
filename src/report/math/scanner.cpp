#include "report/math/scanner.hpp"

#include <algorithm>
#include <utility>

#include "core/text.hpp"

namespace gameproof::report {

bool is_ascii_letter(char c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z'); }

std::string_view MathScanner::next_token() const {
  const std::string_view text = rest();
  const std::size_t start = text.starts_with('\\') ? 1 : 0;
  if (start == text.size()) return text;
  std::size_t end = start + std::max<std::size_t>(utf8_length(text.substr(start)), 1);
  if (start == 1 && is_ascii_letter(text[1])) {
    while (end < text.size() && is_ascii_letter(text[end])) ++end;
  }
  return text.substr(0, end);
}

std::string_view MathScanner::peek() {
  place_ = std::min(source_.find_first_not_of(" \t", place_), source_.size());
  return next_token();
}

std::string_view MathScanner::take() { return take_bytes(peek().size()); }
std::string_view MathScanner::take_exactly() { return take_bytes(next_token().size()); }

bool MathScanner::take_if(std::string_view token) {
  if (peek() != token) return false;
  take();
  return true;
}

std::string_view MathScanner::take_bytes(std::size_t count) {
  const std::string_view taken = source_.substr(place_, count);
  place_ += taken.size();
  return taken;
}

void MathScanner::fail(std::string_view token, std::string cause, std::string mend) const {
  throw MathFault{static_cast<std::size_t>(token.data() - source_.data()), token.size(), std::move(cause),
                  std::move(mend)};
}

}  // namespace gameproof::report
