// Diagnostics: collecting them, and finding the name that was meant.
#include "language/reporter.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "core/limits.hpp"

namespace gameproof::language {
namespace {

constexpr std::size_t most_diagnostics = 50;
constexpr std::size_t longest_quote = 48;

/// Insertions, deletions, changes and swaps of neighbours.
std::size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector<std::size_t> before(b.size() + 1);
  std::vector<std::size_t> last(b.size() + 1);
  std::vector<std::size_t> row(b.size() + 1);
  for (std::size_t j = 0; j <= b.size(); ++j) last[j] = j;
  for (std::size_t i = 1; i <= a.size(); ++i) {
    row[0] = i;
    for (std::size_t j = 1; j <= b.size(); ++j) {
      row[j] = std::min({last[j] + 1, row[j - 1] + 1, last[j - 1] + (a[i - 1] == b[j - 1] ? 0 : 1)});
      if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) row[j] = std::min(row[j], before[j - 2] + 1);
    }
    before.swap(last);
    last.swap(row);
  }
  return last.back();
}

}  // namespace

void Reporter::error(Span span, std::string cause, std::string mend) {
  if (++errors_ > most_diagnostics) {
    diagnostics_.push_back({Severity::Error, span, "too many errors to go on", "mend those above and run again"});
    throw TooManyErrors();
  }
  diagnostics_.push_back({Severity::Error, span, std::move(cause), std::move(mend)});
}

void Reporter::fail(Span span, std::string cause, std::string mend) {
  error(span, std::move(cause), std::move(mend));
  throw Refusal();
}

void Reporter::warning(Span span, std::string cause, std::string mend) {
  if (++warnings_ > most_diagnostics) return;
  diagnostics_.push_back({Severity::Warning, span, std::move(cause), std::move(mend)});
}

void Reporter::too_deep(Span span) {
  error(span, fmt::format("this expression is nested deeper than the limit of {} levels", limits::nesting_depth),
        "move a part of it into a `def`");
}

void Reporter::too_many_variables(Span span) {
  error(span, fmt::format("more than the limit of {} variables are in scope here", limits::variables),
        "use fewer variables");
}

void Reporter::too_large(Span span) {
  error(span, fmt::format("this number is too large: the limit is {} bits", limits::integer_bits),
        "use a smaller number");
}

std::string suggest(std::string_view name, const std::vector<std::string>& candidates, std::string otherwise) {
  const std::string closest = closest_name(name, candidates);
  return closest.empty() ? std::move(otherwise) : "did you mean " + quote(closest) + "?";
}

std::string quote(std::string_view text) {
  std::size_t end = 0;
  while (end < text.size() && end < longest_quote) end += std::max<std::size_t>(utf8_length(text.substr(end)), 1);
  return fmt::format("`{}{}`", text.substr(0, end), end < text.size() ? "..." : "");
}

std::string lower_case(std::string_view text) {
  std::string result(text);
  for (char& c : result) {
    if (c >= 'A' && c <= 'Z') c = static_cast<char>(c - 'A' + 'a');
  }
  return result;
}

Span join(Span first, Span last) {
  if (first.line == last.line && last.column >= first.column) first.length = last.column + last.length - first.column;
  return first;
}

std::string closest_name(std::string_view name, const std::vector<std::string>& candidates) {
  constexpr std::size_t longest_name = 100;
  if (name.size() > longest_name) return {};
  const std::string lower = lower_case(name);
  // One slip in three letters; among the shortest names every other is one slip away, so only case counts there.
  std::size_t too_far = std::min<std::size_t>(name.size() / 3, 3) + 1;
  std::string closest;
  for (const std::string& candidate : candidates) {
    if (std::max(candidate.size(), name.size()) - std::min(candidate.size(), name.size()) >= too_far) continue;
    const std::size_t distance = edit_distance(lower, lower_case(candidate));
    if (distance >= too_far) continue;
    too_far = distance;
    closest = candidate;
  }
  return closest;
}

}  // namespace gameproof::language
