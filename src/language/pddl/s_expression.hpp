// Decoded PDDL text to nested lists.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "language/reporter.hpp"

namespace gameproof::language::pddl {

/// A word, or a list.
struct Node {
  std::string_view word;
  std::vector<Node> items;
  Span span;

  bool is_list() const { return word.empty(); }
  /// In lower case, since PDDL ignores case: the word, or the word that opens the list; otherwise empty.
  std::string keyword() const;
};

/// Whether the first word, after comments and a bracket, is `define`.
bool opens_like_pddl(std::string_view text);
/// The one list that the text holds. Throws Refusal.
Node parse(std::string_view text, Reporter& reporter);

}  // namespace gameproof::language::pddl
