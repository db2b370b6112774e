// Makes users' text safe to stand in LaTeX.
#pragma once

#include <string>
#include <string_view>

namespace gameproof::report {

/// Any bytes as one line of ASCII that prints them in LaTeX's text mode and does nothing else. It needs amsmath and
/// amssymb. A character that their fonts lack is shown by its code point, as [U+4E2D].
std::string tex_text(std::string_view bytes);

}  // namespace gameproof::report
