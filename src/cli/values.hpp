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

/// The parts of "3, 4", and so just one for "1,000" or "count i, j where c: p", whose commas part no values.
std::vector<std::string> comma_parts(std::string_view text);

/// What stands between the brackets of "(3, 5)". Any other text is given whole.
std::string_view tuple_contents(std::string_view text);

/// A number or a list: an expression over the document's consts and defs, or several joined by `&`, which make a list.
/// Throws UsageError or LimitReached.
Integer read_value(const language::Document& document, std::string_view text, const checker::CheckOptions& options);
/// The same, with `place` before the message of either: "the position", or a flag.
Integer read_argument(std::string_view place, const language::Document& document, std::string_view text,
                      const checker::CheckOptions& options);

}  // namespace gameproof::cli
