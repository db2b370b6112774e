// A drawing as TikZ.
#pragma once

#include <string>

#include "report/figures/drawing.hpp"

namespace gameproof::report {

/// Whether TeX's memory holds it, with room to spare for a page of text.
bool fits_tex(const Drawing& drawing);

/// One tikzpicture, which ends with a line break. It needs the packages tikz, amsmath and amssymb, and defines nothing
/// outside itself. It is at most 345pt wide, as the text of an article is, and 500pt high.
/// Throws UsageError unless it fits_tex(), as every picture of a lemma page does.
std::string to_tikz(const Drawing& drawing);

}  // namespace gameproof::report
