#include "lsp/insertion.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <limits>

#include "language/source_text.hpp"

namespace gameproof::lsp {
namespace {

std::ptrdiff_t errors_in(const Reading& reading, std::string_view bytes) {
  const language::Document document = language::read_text(bytes, reading.document().path, reading.settings);
  return std::ranges::count(document.diagnostics, Severity::Error, &Diagnostic::severity);
}

std::optional<Insertion> readable_insertion(const Reading& reading, source::Place place, std::string_view lines) {
  Insertion insertion = {.offset = reading.text.offset_of(place)};
  for (const char& c : lines) insertion.text += c == '\n' ? reading.text.line_end() : std::string_view(&c, 1);
  const std::string changed = std::string(reading.text.bytes()).insert(insertion.offset, insertion.text);
  if (errors_in(reading, changed) > errors_in(reading, reading.text.bytes())) return std::nullopt;
  return insertion;
}

/// Claims have names of their own.
bool has_namesake(const source::Index& index, source::Kind kind, const std::string& name) {
  return std::ranges::any_of(index.declarations(), [&](const source::Declaration& other) {
    return other.name == name && (other.kind == source::Kind::Claim) == (kind == source::Kind::Claim);
  });
}

std::string with_word_replaced(std::string_view text, std::string_view word, std::string_view replacement) {
  std::string replaced;
  while (!text.empty()) {
    const auto* word_end = std::ranges::find_if_not(text, language::is_alphanumeric);
    const std::string_view next = text.substr(0, std::max<std::size_t>(word_end - text.begin(), 1));
    replaced += next == word ? replacement : next;
    text.remove_prefix(next.size());
  }
  return replaced;
}

}  // namespace

std::optional<Insertion> insert_above(const Reading& reading, const source::Declaration& beside, std::string lines) {
  const bool is_first = &beside == reading.index.declarations().data();
  const bool shares_line = !is_first && (&beside - 1)->extent.end.line == beside.extent.start.line;
  lines += '\n';
  if (shares_line) return readable_insertion(reading, beside.extent.start, '\n' + lines);
  return readable_insertion(reading, {beside.first_line, 1}, lines);
}

std::optional<Insertion> insert_below(const Reading& reading, const source::Declaration& beside, std::string lines) {
  const bool is_last = &beside == &reading.index.declarations().back();
  const bool shares_line = !is_last && (&beside + 1)->extent.start.line == beside.extent.end.line;
  lines.insert(lines.begin(), '\n');
  if (shares_line) return readable_insertion(reading, beside.extent.end, lines + '\n');
  // A comment stays on its line.
  return readable_insertion(reading, {beside.extent.end.line, std::numeric_limits<std::uint32_t>::max()}, lines);
}

std::string with_free_names(const Reading& reading, std::string declarations) {
  const source::Index added(declarations);
  for (const source::Declaration& declaration : added.declarations()) {
    if (!has_namesake(reading.index, declaration.kind, declaration.name)) continue;
    for (int number = 2;; ++number) {
      const std::string name = fmt::format("{}_{}", declaration.name, number);
      if (has_namesake(reading.index, declaration.kind, name) || has_namesake(added, declaration.kind, name)) continue;
      declarations = with_word_replaced(declarations, declaration.name, name);
      break;
    }
  }
  return declarations;
}

Json edit_json(const Reading& reading, const Client& client, const Insertion& insertion) {
  const Json range = range_json(reading.text, insertion.offset, insertion.offset);
  const std::vector edits = {Json::object({{"range", range}, {"newText", insertion.text}})};
  if (!client.has_versioned_edits) return Json::object({{"changes", Json::object({{reading.uri, edits}})}});
  const Json document = Json::object({{"uri", reading.uri}, {"version", reading.version}});
  const std::vector changes = {Json::object({{"textDocument", document}, {"edits", edits}})};
  return Json::object({{"documentChanges", changes}});
}

}  // namespace gameproof::lsp
