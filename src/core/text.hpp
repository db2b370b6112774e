// Small pieces of English, and text that is safe to show.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace gameproof {

/// "1 claim", "2 claims".
std::string counted(std::size_t count, std::string_view noun);
std::string joined(const std::vector<std::string>& items, std::string_view separator = ", ");
/// "a, b and c". Of more than `most` items, the last are counted: "a, b and 7 more". Requires most >= 2.
std::string listed(const std::vector<std::string>& items, std::size_t most = std::string::npos);

/// The length of the well-formed UTF-8 character that `text` starts with; 0 if there is none.
std::size_t utf8_length(std::string_view text);
/// One line that a terminal shows as it is: control characters, marks that reorder text, and bytes that are not
/// UTF-8 are written as escapes, such as \n and \x1b.
std::string printable(std::string_view text);

}  // namespace gameproof
