// Some editors show a backslash where Markdown would drop it, so only what could be markup gets one.
#include "lsp/note.hpp"

#include <fmt/core.h>

#include "core/text.hpp"
#include "core/vectors.hpp"
#include "language/source_text.hpp"
#include "report/markup.hpp"

namespace gameproof::lsp {
namespace {

bool could_be_markup(std::string_view line, std::size_t at) {
  const char before = at > 0 ? line[at - 1] : ' ';
  const std::string_view after = line.substr(at + 1);
  const auto is_in_word = [](char c) { return c != '_' && language::is_alphanumeric(c); };
  switch (line[at]) {
    case '_': return !is_in_word(before) || after.empty() || !is_in_word(after[0]);
    case '<': return !after.starts_with(' ') && !after.starts_with("= ");
    case '*': return at == 0 || before != ' ' || !after.starts_with(' ');
    case ':': return after.starts_with('/');
    case '.':
    case ')': return at > 0 && at == line.find_first_not_of("0123456789");
    case '#':
    case '>':
    case '=':
    case '-':
    case '+': return at == 0;
    default: return std::string_view("\\`[]&|~$").find(line[at]) != std::string_view::npos;
  }
}

std::string inert_line(std::string_view indented) {
  const std::string_view line = report::trimmed(indented);
  std::string inert;
  for (std::size_t at = 0; at < line.size(); ++at) {
    const std::size_t closing = line[at] == '`' ? line.find('`', at + 1) : std::string_view::npos;
    if (closing != std::string_view::npos && closing > at + 1 && !inert.ends_with('`')) {
      inert += line.substr(at, closing + 1 - at);
      at = closing;
      continue;
    }
    if (could_be_markup(line, at)) inert += '\\';
    inert += line[at];
  }
  return inert;
}

}  // namespace

void Note::add_verbatim(std::string_view text, std::string_view language) {
  if (!is_markdown_ || text.empty()) return add_block(text);
  std::string fence = "```";
  while (text.find(fence) != std::string_view::npos) fence += fence;
  add_block(fmt::format("{0}{1}\n{2}\n{0}", fence, language, text));
}

void Note::add_prose(std::string_view text) {
  if (!is_markdown_) return add_block(text);
  add_block(joined(mapped(report::split(text, '\n'), inert_line), "\n"));
}

void Note::add_block(std::string_view block) {
  if (!block.empty() && !text_.empty()) text_ += "\n\n";
  text_ += block;
}

}  // namespace gameproof::lsp
