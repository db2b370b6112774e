// Texts with one mistake each, and what the reader must say about it.
#pragma once

#include <gtest/gtest.h>

#include "language/reader.hpp"

namespace gameproof::language {

struct Mistake {
  std::string text;  // An `@` marks where the caret belongs.
  std::string saying;
};

inline std::string shown(const Document& document) {
  std::string text;
  for (const Diagnostic& diagnostic : document.diagnostics) text += render(diagnostic, "f", document.text);
  return text;
}

inline void expect_only(const std::vector<Mistake>& mistakes, Severity severity = Severity::Error) {
  for (const Mistake& mistake : mistakes) {
    const std::size_t mark = mistake.text.find('@');
    const std::string before = mistake.text.substr(0, mark);
    const Document document = read_text(before + mistake.text.substr(mark + 1));
    SCOPED_TRACE(mistake.text + "\n" + shown(document));
    EXPECT_EQ(document.diagnostics.size(), 1U);
    if (document.diagnostics.empty()) continue;
    const Diagnostic& diagnostic = document.diagnostics[0];
    EXPECT_EQ(diagnostic.severity, severity);
    EXPECT_EQ(diagnostic.span.line, std::count(before.begin(), before.end(), '\n') + 1);
    EXPECT_EQ(diagnostic.span.column, before.size() - (before.rfind('\n') + 1) + 1);
    EXPECT_NE(diagnostic.message().find(mistake.saying), std::string::npos);
    EXPECT_FALSE(diagnostic.mend.empty());
  }
}

}  // namespace gameproof::language
