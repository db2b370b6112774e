// Numbers and lists as the user types them, on the command line and in play.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "checker/options.hpp"
#include "language/reader.hpp"

namespace gameproof::cli {

/// The trimmed parts between those separators that stand outside all brackets. Empty ones are kept.
std::vector<std::string_view> split_outside_brackets(std::string_view text, std::string_view separator);

/// Joins the words that a shell or a space took apart: `[3,` `4]`, and `3` `&` `4`.
std::vector<std::string> whole_values(const std::vector<std::string>& words);

/// A number or a list: an expression over the document's consts and defs, or several joined by `&`, which make a list.
/// Throws UsageError or LimitReached.
Integer read_value(const language::Document& document, std::string_view text, const checker::CheckOptions& options);

}  // namespace gameproof::cli
