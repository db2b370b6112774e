#include "report/json_screen.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <vector>

#include "core/text.hpp"
#include "report/json_input.hpp"

namespace gameproof::report {
namespace {

constexpr std::size_t most_json_levels = 64;
constexpr std::size_t most_json_values = 200'000;
/// An object keeps its order, so each new member is compared with all before it.
constexpr std::size_t most_json_members = 1000;
constexpr std::size_t unicode_escape_bytes = 6;

/// Follows the characters that stand outside strings.
class JsonShape {
 public:
  void add(char mark) {
    if (mark == '[' || mark == '{') {
      members_.push_back(0);
      require(members_.size(), most_json_levels, "levels of nesting");
    }
    if (members_.empty()) return;
    if (mark == ',') require(++values_, most_json_values, "values");
    if (mark == ':') require(++members_.back(), most_json_members, "members in one object");
    if (mark == ']' || mark == '}') members_.pop_back();
  }

 private:
  static void require(std::size_t count, std::size_t most, std::string_view what) {
    if (count > most) throw BadJson(fmt::format("the JSON has more than {} {}", most, what));
  }

  std::vector<std::size_t> members_;  // Of each open bracket.
  std::size_t values_ = 1;
};

/// Whether `text` opens with the escape of one of the 1024 surrogates from `first` on.
bool opens_with_surrogate(std::string_view text, unsigned first) {
  if (text.size() < unicode_escape_bytes || !text.starts_with("\\u")) return false;
  unsigned code = 0;
  std::from_chars(text.data() + 2, text.data() + unicode_escape_bytes, code, 16);
  return (code & 0xFC00) == first;
}

/// Moves one character of a string, or one escape, from `rest` to `screened`.
void screen_character(std::string_view& rest, std::string& screened) {
  std::size_t length = utf8_length(rest);
  bool is_whole = length > 0;
  if (const bool is_high = opens_with_surrogate(rest, 0xD800); is_high || opens_with_surrogate(rest, 0xDC00)) {
    is_whole = is_high && opens_with_surrogate(rest.substr(unicode_escape_bytes), 0xDC00);
    length = (is_whole ? 2 : 1) * unicode_escape_bytes;
  } else if (rest.starts_with("\\\"") || rest.starts_with("\\\\")) {
    length = 2;
  }
  screened += is_whole ? rest.substr(0, length) : "\uFFFD";
  rest.remove_prefix(std::max<std::size_t>(length, 1));
}

}  // namespace

std::string screened_json(std::string_view text) {
  std::string screened;
  screened.reserve(text.size());
  JsonShape shape;
  bool is_in_string = false;
  while (!text.empty()) {
    const char next = text.front();
    if (next == '\0') throw BadJson("the JSON has a NUL byte");  // The parser would take it for the end.
    if (next == '"') is_in_string = !is_in_string;
    if (!is_in_string) shape.add(next);
    screen_character(text, screened);
  }
  return screened;
}

}  // namespace gameproof::report
