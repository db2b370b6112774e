#include "cli/values.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "core/list.hpp"
#include "evaluator/evaluator.hpp"
#include "language/reporter.hpp"
#include "language/source_text.hpp"
#include "report/markup.hpp"

namespace gameproof::cli {
namespace {

using report::trimmed;

int depth_change(char letter) {
  if (letter == '(' || letter == '[' || letter == '{') return 1;
  return letter == ')' || letter == ']' || letter == '}' ? -1 : 0;
}

Integer read_part(const language::Document& document, std::string_view text, const checker::CheckOptions& options) {
  const bool is_arithmetic =
      text.find('[') == std::string_view::npos && std::ranges::none_of(text, language::is_letter);
  if (is_arithmetic) return language::read_constant(text);
  const ExprPtr term = language::read_term(document.module, text);
  Budget budget = options.budget();
  if (std::optional<Integer> value = evaluator::Evaluator(document.module).evaluate(term, {}, budget)) return *value;
  throw UsageError(fmt::format("{} is undefined; write a number such as 10^9+1, or a list such as [3, 4, 5]",
                               language::quote(text)));
}

}  // namespace

std::vector<std::string_view> split_outside_brackets(std::string_view text, std::string_view separator) {
  std::vector<std::string_view> parts;
  std::size_t start = 0;
  int depth = 0;
  for (std::size_t place = 0; place < text.size(); ++place) {
    depth += depth_change(text[place]);
    if (place < start || depth != 0 || !text.substr(place).starts_with(separator)) continue;
    parts.push_back(trimmed(text.substr(start, place - start)));
    start = place + separator.size();
  }
  parts.push_back(trimmed(text.substr(start)));
  return parts;
}

std::vector<std::string> whole_values(const std::vector<std::string>& words) {
  std::vector<std::string> values;
  int depth = 0;
  for (const std::string& word : words) {
    if (!values.empty() && (depth > 0 || values.back().ends_with('&') || word.starts_with('&'))) {
      values.back().append(" ").append(word);
    } else {
      values.push_back(word);
    }
    for (const char letter : word) depth += depth_change(letter);
  }
  return values;
}

Integer read_value(const language::Document& document, std::string_view text, const checker::CheckOptions& options) {
  const std::vector<std::string_view> parts = split_outside_brackets(text, "&");
  if (parts.size() == 1) return read_part(document, text, options);
  Values heaps;
  for (const std::string_view part : parts) {
    if (part.empty()) {
      throw UsageError(
          fmt::format("{} lacks a heap beside an `&`; write, for example, '3 & 4'", language::quote(text)));
    }
    const Integer value = read_part(document, part, options);
    const List more = value.is_list() ? List::unboxed(value) : List({value});
    heaps.insert(heaps.end(), more.begin(), more.end());
  }
  return List(std::move(heaps)).boxed();
}

}  // namespace gameproof::cli
