// Users' `##` text: paragraphs, with code between backticks and formulas between dollar signs.
#pragma once

#include <string_view>
#include <vector>

#include "language/reader.hpp"
#include "report/pages/page.hpp"

namespace gameproof::report {

/// Blank lines part the paragraphs. A formula that is not understood stays plain text.
void add_paragraphs(Blocks& blocks, std::string_view documentation);
Text first_sentence(std::string_view documentation);

/// One for each formula that the page shows as plain text, up to a few dozen.
std::vector<Diagnostic> formula_warnings(const language::Document& document);

}  // namespace gameproof::report
