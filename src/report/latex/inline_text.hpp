// Running text for LaTeX. It all passes through tex_text() or a formula's tree, and it can all be broken into lines.
#pragma once

#include <string>
#include <string_view>

#include "report/pages/page.hpp"

namespace gameproof::report {

/// tex_text(), with typographic quotation marks, and places to break a very long word.
std::string latex_words(std::string_view words);
/// For the typewriter font. Spaces keep their number.
std::string latex_code(std::string_view code);
/// For math mode.
std::string latex_formula(const MathNode& formula, bool is_display);

/// The name for \label of a page, or of an anchor on it. Both are given as encode_address() writes them.
std::string latex_label(std::string_view page, std::string_view anchor = {});
/// `page` is the one whose anchors its links mean.
std::string latex_text(const Text& text, std::string_view page);

/// Cuts one line of LaTeX into lines of about this many bytes, which mean the same.
std::string wrap_latex(std::string_view line, std::size_t width);

}  // namespace gameproof::report
