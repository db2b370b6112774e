// Takes a line of --positions apart, as a shell does the command line.
#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "core/integer.hpp"

namespace gameproof::cli {

/// What stands before any `#`. Throws UsageError if that begins a spreadsheet's error, which would shift the answers.
std::string_view without_comment(std::string_view line);

/// The values, without their quotes. Outside brackets and quotes they are parted by spaces, tabs, commas or semicolons,
/// but not by the spaces around an operator. Throws UsageError for an empty field before a full one.
std::vector<std::string_view> line_words(std::string_view line);

/// Replaces a lone "(3, 4)" by its parts.
void open_tuple(std::vector<std::string_view>& words);

/// Whether it has commas, and each may be one that groups digits, as in "1,000".
bool has_grouped_digits(std::string_view line);

/// "-5", "[3, 4]" or "3 & 4" in machine words, which need no parser. Empty for anything else.
std::optional<Integer> plain_value(std::string_view text);

}  // namespace gameproof::cli
