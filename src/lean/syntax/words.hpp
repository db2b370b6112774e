// Users' names and comments as Lean text, in which they stay names and comments.
#pragma once

#include <cstddef>
#include <set>
#include <string>
#include <string_view>

namespace gameproof::lean {

/// Names that are in use, as Lean text.
using Identifiers = std::set<std::string, std::less<>>;

/// The name itself if it can be. A keyword is put in «», and primes are added to a name that is `taken`, or that
/// statements need from Lean or the library.
std::string identifier(std::string_view name, const Identifiers& taken);

/// Whole lines, or nothing for no text.
std::string doc_comment(std::string_view text);
std::string line_comment(std::string_view text, std::size_t indent = 0);

}  // namespace gameproof::lean
