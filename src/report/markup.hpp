// Takes users' text apart, and makes it safe to stand in XML, HTML and SVG.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace gameproof::report {

std::vector<std::string_view> split(std::string_view text, char separator);
std::string_view trimmed(std::string_view text);

/// Valid UTF-8 that XML allows: broken sequences and control characters, but for tab and '\n', become U+FFFD.
std::string valid_text(std::string_view bytes);
/// valid_text(), with entities for the characters that open a tag or end an attribute.
std::string escape_markup(std::string_view bytes);

}  // namespace gameproof::report
