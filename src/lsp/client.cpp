#include "lsp/client.hpp"

#include <algorithm>
#include <initializer_list>

namespace gameproof::lsp {
namespace {

/// The first that the client lists, of those that the server knows. Empty if there is none.
std::string_view preferred(const report::JsonInput& listed, std::initializer_list<std::string_view> known) {
  if (!listed.is_array()) return {};
  for (const report::JsonInput& item : listed.items()) {
    if (!item.is_text()) continue;
    if (const auto* found = std::ranges::find(known, item.text()); found != known.end()) return *found;
  }
  return {};
}

bool prefers_markdown(const report::JsonInput& formats) {
  return preferred(formats, {"markdown", "plaintext"}) == "markdown";
}

Encoding preferred_encoding(const report::JsonInput& encodings) {
  const std::string_view name = preferred(encodings, {"utf-8", "utf-16", "utf-32"});
  if (name == "utf-8") return Encoding::Utf8;
  return name == "utf-32" ? Encoding::Utf32 : Encoding::Utf16;
}

}  // namespace

Client read_client(const report::JsonInput& capabilities) {
  const report::JsonInput document = capabilities["textDocument"];
  const report::JsonInput edits = capabilities["workspace"]["workspaceEdit"];
  return {
      .encoding = preferred_encoding(capabilities["general"]["positionEncodings"]),
      .has_markdown_hover = prefers_markdown(document["hover"]["contentFormat"]),
      .has_markdown_completion = prefers_markdown(document["completion"]["completionItem"]["documentationFormat"]),
      .has_nested_symbols = document["documentSymbol"]["hierarchicalDocumentSymbolSupport"].is_true(),
      .has_action_literals = document["codeAction"]["codeActionLiteralSupport"].is_object(),
      // Operations on files can stand only among `documentChanges`.
      .has_versioned_edits = edits["documentChanges"].is_true() || edits["resourceOperations"].is_array(),
      .applies_edits = capabilities["workspace"]["applyEdit"].is_true(),
      .shows_progress = capabilities["window"]["workDoneProgress"].is_true(),
  };
}

std::string_view protocol_name(Encoding encoding) {
  if (encoding == Encoding::Utf8) return "utf-8";
  return encoding == Encoding::Utf32 ? "utf-32" : "utf-16";
}

}  // namespace gameproof::lsp
