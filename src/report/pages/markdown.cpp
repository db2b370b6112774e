// Pages as GitHub-flavoured Markdown. The only HTML in it is what GitHub keeps: anchors, details, sub and sup;
// and empty comments, which it drops.
#include <algorithm>
#include <cctype>

#include "core/text.hpp"
#include "report/markup.hpp"
#include "report/math/writers.hpp"
#include "report/pages/render.hpp"

namespace gameproof::report {
namespace {

bool is_word(char c) { return std::isalnum(static_cast<unsigned char>(c)) != 0; }

std::string one_line(std::string_view raw) {
  std::string text = valid_text(raw);
  std::ranges::replace(text, '\n', ' ');
  return text;
}

/// Whether text[i] could open or close some markup, if `text` stood at the start of a line or within one.
bool is_special(std::string_view text, std::size_t i, std::size_t leading_digits) {
  const char before = i > 0 ? text[i - 1] : ' ';
  const char after = i + 1 < text.size() ? text[i + 1] : ' ';
  switch (text[i]) {
    case '_': return !is_word(before) || !is_word(after);
    case '-':
    case '+': return i == 0;
    case ':': return after == '/';
    case '.': return (i > 0 && i == leading_digits) || text.substr(0, i).ends_with("www");
    case ')': return i > 0 && i == leading_digits;
    case '!': return i + 1 == text.size();
    default: return std::string_view("\\`*[]<>&#|~$").find(text[i]) != std::string_view::npos;
  }
}

/// GitHub makes links of e-mail addresses, and pictures of :names:, after it has read the backslashes.
bool needs_separator_after(std::string_view text, std::size_t i) {
  if (text[i] != ':') return text[i] == '@';
  const std::size_t end = text.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789_+-", i + 1);
  return end != std::string_view::npos && end > i + 1 && text[end] == ':';
}

std::string escape(std::string_view raw) {
  const std::string text = one_line(raw);
  const std::size_t leading_digits = text.find_first_not_of("0123456789");
  std::string escaped;
  for (std::size_t i = 0; i < text.size(); ++i) {
    if (is_special(text, i, leading_digits)) escaped += '\\';
    escaped += text[i];
    if (needs_separator_after(text, i)) escaped += "<!-- -->";
  }
  return escaped;
}

/// More backticks than stand in a row anywhere in `text`.
std::string fence(std::string_view text, std::size_t least) {
  std::size_t run = 0;
  for (const char c : text) {
    run = c == '`' ? run + 1 : 0;
    least = std::max(least, run + 1);
  }
  return std::string(least, '`');
}

std::string code_span(std::string_view raw) {
  const std::string text = one_line(raw);
  // In a table a bar ends the cell, even between backticks.
  if (text.find_first_of("`|") != std::string::npos) return "<code>" + escape(text) + "</code>";
  return "`" + text + "`";
}

/// Never empty, or the backticks around it would open a longer span of code.
std::string github_tex(const MathNode& formula) {
  return formula.is_empty() ? "{}" : std::string(trimmed(to_tex(formula, TexDialect::GitHub)));
}

std::string render(const Phrase& phrase) {
  switch (phrase.style) {
    case Style::Plain: return escape(phrase.text);
    case Style::Strong: return "**" + escape(phrase.text) + "**";
    case Style::Code: return code_span(phrase.text);
    case Style::Variable:
      if (!phrase.text.empty() && is_word(phrase.text.front()) && is_word(phrase.text.back()))
        return "*" + escape(phrase.text) + "*";
      return "<i>" + escape(phrase.text) + "</i>";
    case Style::Link: return "[" + escape(phrase.text) + "](" + phrase.target + ")";
    case Style::Math: return "$`" + github_tex(*phrase.formula) + "`$";
    case Style::Raise: return "<sup>";
    case Style::EndRaise: return "</sup>";
    case Style::Lower: return "<sub>";
    case Style::EndLower: return "</sub>";
  }
  return {};
}

std::string render(const Text& text) {
  std::string line;
  for (const Phrase& phrase : text) line += render(phrase);
  return line;
}

class Writer {
 public:
  explicit Writer(const PictureStore& store) : store_(store) {}

  /// Each block opens with the blank line that parts it from the one before.
  std::string write(const Blocks& blocks) const {
    std::string text;
    for (const Block& block : blocks) text += "\n" + std::visit(*this, block.content);
    return text;
  }

  std::string operator()(const Heading& heading) const { return "## " + escape(heading.text) + "\n"; }
  std::string operator()(const Paragraph& paragraph) const { return render(paragraph.text) + "\n"; }

  std::string operator()(const Formula& formula) const {
    const std::string premise = formula.premise.empty() ? "" : "> " + render(formula.premise) + "\\\n";
    return premise + "> " + render(formula.statement) + "\n";
  }

  std::string operator()(const Display& display) const { return "```math\n" + github_tex(display.formula) + "\n```\n"; }

  std::string operator()(const Source& source) const {
    const std::string edge = fence(source.text, 3);
    return edge + "text\n" + valid_text(source.text) + "\n" + edge + "\n";
  }

  std::string operator()(const Bullets& list) const {
    std::string text;
    for (const Bullets::Item& item : list.items)
      text += std::string(2 * item.depth, ' ') + "- " + render(item.text) + "\n";
    return text;
  }

  /// With a bullet of its own, or it would merge with a list before it.
  std::string operator()(const Facts& facts) const {
    std::string text;
    for (const Facts::Item& item : facts.items) text += "* **" + escape(item.label) + ":** " + render(item.text) + "\n";
    return text;
  }

  std::string operator()(const Grid& grid) const {
    std::string text;
    for (const std::string& title : grid.header) text += "| " + escape(title) + " ";
    text += "|\n| " + joined(std::vector<std::string>(grid.header.size(), "---"), " | ") + " |\n";
    for (const std::vector<Text>& row : grid.rows) {
      for (const Text& cell : row) text += "| " + render(cell) + " ";
      text += "|\n";
    }
    return text;
  }

  std::string operator()(const Picture& picture) const {
    const std::string caption = escape(picture.caption);
    return "![" + caption + "](" + store_(picture) + ")\n\n" + caption + "\n";
  }

  std::string operator()(const IllustratedGrid& both) const { return (*this)(both.grid); }

  std::string operator()(const Fold& fold) const {
    return (fold.is_open ? "<details open>" : "<details>") + ("<summary>" + escape_markup(fold.summary)) +
           "</summary>\n" + write(fold.blocks) + "\n</details>\n";
  }

  std::string operator()(const Card& card) const {
    const std::string anchor = card.anchor.empty() ? "" : "<a id=\"" + escape_markup(card.anchor) + "\"></a>\n\n";
    const std::string badge = card.badge.empty() ? "" : ": " + escape(card.badge);
    return anchor + "### " + escape(card.kind) + " " + code_span(card.name) + badge + "\n" + write(card.blocks);
  }

 private:
  const PictureStore& store_;
};

}  // namespace

std::string to_markdown(const Page& page, std::string_view comment, const PictureStore& store) {
  std::string text = std::string(comment) + "\n\n";
  if (!page.index.empty()) text += "[All games](" + page.index + ")\n\n";
  return text + "# " + escape(page.title) + "\n" + Writer(store).write(page.blocks);
}

}  // namespace gameproof::report
