// Texts for tests, in which `|` marks the cursor and `@` a second place.
#pragma once

#include <string>
#include <string_view>

#include "language/source_text.hpp"
#include "lsp/source/index.hpp"

namespace gameproof::lsp::source {

struct MarkedText {
  explicit MarkedText(std::string_view marked) {
    Place here = {1, 1};
    for (language::Cursor rest(marked); !rest.rest().empty();) {
      const std::string_view character = rest.take_character();
      if (character == "|") {
        cursor = here;
      } else if (character == "@") {
        target = here;
      } else {
        text += character;
        here = character == "\n" ? Place{here.line + 1, 1} : Place{here.line, here.column + 1};
      }
    }
    index = Index(text);
  }

  std::string text;
  Place cursor;
  Place target;
  Index index;
};

}  // namespace gameproof::lsp::source
