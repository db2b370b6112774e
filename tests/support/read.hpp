// Modules for tests, from text.
#pragma once

#include <stdexcept>
#include <string_view>

#include "language/reader.hpp"

namespace gameproof::testing {

/// Throws, and so fails the test, if the text has an error.
inline Module read_module(std::string_view text) {
  language::Document document = language::read_text(text);
  for (const Diagnostic& diagnostic : document.diagnostics) {
    if (diagnostic.severity == Severity::Error) {
      throw std::runtime_error(language::render(diagnostic, document.path, document.text));
    }
  }
  return std::move(document.module);
}

}  // namespace gameproof::testing
