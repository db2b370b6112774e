// The text of a hover or of a completion: Markdown if the client takes it, in which a user's text stays text.
#pragma once

#include <string>
#include <string_view>

namespace gameproof::lsp {

class Note {
 public:
  explicit Note(bool is_markdown) : is_markdown_(is_markdown) {}

  // Each adds a block, unless the text is empty.
  void add_verbatim(std::string_view text, std::string_view language);
  /// Only `code` between backticks has a meaning in it.
  void add_prose(std::string_view text);

  const std::string& text() const { return text_; }
  /// The protocol's MarkupKind.
  std::string_view kind() const { return is_markdown_ ? "markdown" : "plaintext"; }

 private:
  void add_block(std::string_view block);

  bool is_markdown_;
  std::string text_;
};

}  // namespace gameproof::lsp
