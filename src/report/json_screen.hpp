// Prepares JSON text from outside for the parser.
#pragma once

#include <string>
#include <string_view>

namespace gameproof::report {

/// The text, with U+FFFD for each byte that is not UTF-8 and each half of a surrogate pair.
/// Throws BadJson if its values would take too much stack, memory or time.
std::string screened_json(std::string_view text);

}  // namespace gameproof::report
