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

/// A place in the typed text would be taken for one in the file, so only that of a def is named.
[[noreturn]] void refuse_fault(const language::Document& document, std::string_view text, const Expr& term,
                               const Diagnostic& fault) {
  bool is_in_text = fault.span.line == 0;
  for_each_node(term, [&](const Expr& node) {
    if (node.span.line == fault.span.line && node.span.column == fault.span.column) is_in_text = true;
  });
  const std::string place =
      is_in_text ? "" : fmt::format("{}:{}:{}: ", document.path, fault.span.line, fault.span.column);
  throw UsageError(fmt::format("cannot work out {}: {}{}", language::quote(text), place, fault.message()));
}

Integer read_part(const language::Document& document, std::string_view text, const checker::CheckOptions& options) {
  const bool is_arithmetic =
      text.find('[') == std::string_view::npos && std::ranges::none_of(text, language::is_letter);
  if (is_arithmetic) return language::read_constant(text);
  const ExprPtr term = language::read_term(document.module, text);
  Budget budget = options.budget();
  try {
    if (std::optional<Integer> value = evaluator::Evaluator(document.module).evaluate(term, {}, budget)) return *value;
  } catch (const RuleFault& fault) {
    refuse_fault(document, text, *term, fault.diagnostic());
  }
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

std::vector<std::string> comma_parts(std::string_view text) {
  const std::vector<std::string_view> parts = split_outside_brackets(text, ",");
  const auto is_group = [](std::string_view part) {
    return part.size() == 3 && std::ranges::all_of(part, language::is_digit);
  };
  const bool is_grouped =
      text.find(", ") == std::string_view::npos && std::all_of(parts.begin() + 1, parts.end(), is_group);
  const bool binds_names = split_outside_brackets(text, ":").size() > 1;
  if (is_grouped || binds_names || std::ranges::any_of(parts, &std::string_view::empty)) return {std::string(text)};
  return {parts.begin(), parts.end()};
}

std::string_view tuple_contents(std::string_view text) {
  text = trimmed(text);
  if (!text.starts_with('(') || !text.ends_with(')')) return text;
  const std::string_view inside = text.substr(1, text.size() - 2);
  int depth = 0;
  for (const char letter : inside) {
    depth += depth_change(letter);
    if (depth < 0) return text;  // As in "(1 + 2) * (3 + 4)".
  }
  return inside;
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

Integer read_argument(std::string_view place, const language::Document& document, std::string_view text,
                      const checker::CheckOptions& options) {
  try {
    return read_value(document, text, options);
  } catch (const UsageError& error) {
    throw UsageError(fmt::format("{}: {}", place, error.what()));
  } catch (const LimitReached& stop) {
    const std::string_view mend =
        stop.limit() == Limit::Size ? "; give a smaller value" : "";  // The others name a flag.
    throw LimitReached(stop.limit(),
                       fmt::format("{}: cannot work out {}: {}{}", place, language::quote(text), stop.what(), mend));
  }
}

}  // namespace gameproof::cli
