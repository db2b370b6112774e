// What the editor says that it can do.
#pragma once

#include <string_view>

#include "lsp/text.hpp"
#include "report/json_input.hpp"

namespace gameproof::lsp {

struct Client {
  Encoding encoding = Encoding::Utf16;
  bool has_markdown_hover = false;
  bool has_markdown_completion = false;
  bool has_nested_symbols = false;
  bool has_action_literals = false;  // Without them a code action is just a command.
  bool has_versioned_edits = false;
  bool applies_edits = false;
  bool shows_progress = false;
};

/// A capability that is missing or malformed is one that it lacks.
Client read_client(const report::JsonInput& capabilities);

std::string_view protocol_name(Encoding encoding);

}  // namespace gameproof::lsp
