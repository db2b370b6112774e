#include "report/latex/blocks.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "language/reporter.hpp"
#include "language/source_text.hpp"
#include "report/figures/tikz.hpp"
#include "report/latex/inline_text.hpp"
#include "report/latex/statement.hpp"
#include "report/latex/table.hpp"
#include "report/markup.hpp"
#include "report/math/scanner.hpp"
#include "report/pages/comparison.hpp"

namespace gameproof::report {
namespace {

std::string source_lines(std::string_view tex) {
  constexpr std::size_t width = 100;
  return wrap_latex(tex, width) + "\n";
}

std::string within(std::string_view environment, std::string_view content) {
  return fmt::format("\\begin{{{0}}}\n{1}\\end{{{0}}}\n", environment, content);
}

/// The lines that comparison.cpp looks for are those of `gameproofOutlines`.
std::string if_shown(std::string_view part, std::string_view content) {
  return fmt::format("\\ifgameproof{}\n{}\\fi\n", part, content);
}

/// With a second form for the PDF's bookmarks, which cannot hold TeX's commands.
std::string title_text(std::string_view title) {
  const std::string tex = latex_words(title);
  std::string bookmark(title);
  std::ranges::replace_if(
      bookmark, [](char c) { return !is_ascii_letter(c) && !language::is_digit(c); }, ' ');
  return tex == bookmark ? tex : fmt::format("\\gameproofTitle{{{}}}{{{}}}", tex, bookmark);
}

/// The verdict decides, whatever the file calls the claim: only what is proved is set as a theorem.
std::string environment_of(const Card& card) {
  if (!card.verdict) return "gameproof" + card.kind;
  if (*card.verdict == Verdict::Proved) return card.kind == "Lemma" ? "gameproofLemma" : "gameproofTheorem";
  return *card.verdict == Verdict::Refuted ? "gameproofRefuted" : "gameproofUnproved";
}

std::string_view caution(Verdict verdict) {
  switch (verdict) {
    case Verdict::Proved: return "";
    case Verdict::Refuted: return "The following is false.";
    case Verdict::Bounded: return "The following is not proved: it was checked only in a bounded range.";
    case Verdict::Undefined: return "The following is not proved: it is undefined at some values.";
    case Verdict::Unknown: return "The following is not proved: nothing was established.";
  }
  return {};
}

std::string picture_body(const Picture& picture, std::string_view label) {
  return "\\begin{gameproofPicture}\n" + to_tikz(picture.drawing) + "\\end{gameproofPicture}\n" +
         source_lines("\\caption{" + latex_words(picture.caption) + "}") +
         (label.empty() ? "" : fmt::format("\\label{{{}}}\n", label));
}

std::string figure_label(std::string_view page, std::size_t number) {
  return latex_label(page, fmt::format("figure-{}", number));
}

class LatexWriter {
 public:
  LatexWriter(std::string_view page, bool is_section) : page_(page), is_section_(is_section) {}

  std::string write(std::span<const Block> blocks) {
    std::string tex;
    for (const Block& block : blocks) tex += std::visit(*this, block.content);
    return tex;
  }

  std::string operator()(const Heading& heading) const {
    return "\n" + source_lines(fmt::format("\\subsection{}{{{}}}", is_section_ ? "" : "*", title_text(heading.text)));
  }

  std::string operator()(const Paragraph& paragraph) const { return source_lines(text(paragraph.text) + "\\par"); }

  std::string operator()(const Formula& formula) const {
    constexpr std::size_t longest_in_line = 80;  // Bytes of TeX.
    const std::string statement = latex_statement(formula.statement);
    if (formula.premise.empty() && statement.size() <= longest_in_line) return source_lines(statement + ".");
    const std::string premise = formula.premise.empty() ? "" : source_lines(latex_statement(formula.premise));
    return premise + source_lines("\\gameproofDisplay{" + statement + "}");
  }

  std::string operator()(const Display& display) const {
    return source_lines("\\gameproofDisplay{$" + latex_formula(display.formula, true) + "$}");
  }

  std::string operator()(const Source& source) const {
    constexpr std::size_t deepest_indent = 24;
    std::string tex;
    for (const std::string_view line : split(source.text, '\n')) {
      const std::size_t indent = std::min({line.find_first_not_of(' '), line.size(), deepest_indent});
      tex += source_lines(fmt::format("\\gameproofLine{{{}}}{{{}}}", indent, latex_code(trimmed(line))));
    }
    return within("gameproofListing", tex);
  }

  /// Not as LaTeX's lists, which nest only four deep.
  std::string operator()(const Bullets& list) const {
    std::string tex;
    for (const Bullets::Item& item : list.items)
      tex += source_lines(fmt::format("\\gameproofItem{{{}}}{{{}}}", item.depth, text(item.text)));
    return within("gameproofList", tex);
  }

  /// Each on one line for comparison.cpp, unless that would strain TeX's buffer.
  std::string operator()(const Facts& facts) const {
    constexpr std::size_t width = 20'000;
    std::string tex;
    for (const Facts::Item& item : facts.items)
      tex += wrap_latex(fmt::format("\\gameproofFact{{{}}}{{{}}}", latex_words(item.label), text(item.text)), width) +
             "\n";
    return within("gameproofFacts", tex);
  }

  std::string operator()(const Grid& grid) const { return latex_table(grid, page_); }

  std::string operator()(const Picture& picture) {
    return within("gameproofFigure", picture_body(picture, is_section_ ? figure_label(page_, ++pictures_) : ""));
  }

  /// Its picture depends on the proof that was found, so it does not count among those with labels.
  std::string operator()(const IllustratedGrid& both) const {
    return (both.picture ? within("gameproofFigure", picture_body(*both.picture, "")) : "") + (*this)(both.grid);
  }

  std::string operator()(const Fold& fold) {
    const std::string tex = "\\gameproofLead{" + latex_words(fold.summary) + "}\n" + write(fold.blocks);
    if (fold.summary == label::outline) return if_shown("Outlines", tex);
    return fold.summary == label::in_lean ? if_shown("Lean", tex) : tex;
  }

  /// Its first block is the statement. Only a proved claim's facts can be hidden.
  std::string operator()(const Card& card) {
    std::string tex = "\n" + statement(card);
    for (const Block& block : std::span(card.blocks).subspan(1)) {
      const bool is_evidence = card.verdict == Verdict::Proved && std::holds_alternative<Facts>(block.content);
      const std::string part = std::visit(*this, block.content);
      tex += is_evidence ? if_shown("Evidence", part) : part;
    }
    return tex;
  }

 private:
  std::string text(const Text& phrases) const { return latex_text(phrases, page_); }

  std::string statement(const Card& card) {
    constexpr std::size_t longest_in_head = 28;  // A theorem's head cannot be broken.
    const std::string environment = environment_of(card);
    const std::string name = "\\gameproofCode{" + latex_code(card.name) + "}";
    const bool is_name_short = card.name.size() <= longest_in_head;
    std::string tex = fmt::format("\\begin{{{}}}{}", environment, is_name_short ? "[{" + name + "}]" : "");
    if (!card.anchor.empty()) tex += "\\label{" + latex_label(page_, encode_address(card.anchor)) + "}";
    tex += card.verdict == Verdict::Proved ? "\\leavevmode\n" : "\\leavevmode\\normalfont\n";
    if (!is_name_short) tex += source_lines("\\textup{(}" + name + "\\textup{)}");
    if (card.verdict && card.tone == Tone::Wrong) {
      const std::string kind = language::lower_case(card.kind);
      tex += fmt::format("\\textup{{(Not as declared: the file calls it a {}.)}}\n", kind);
    }
    if (card.verdict && card.verdict != Verdict::Proved) tex += fmt::format("\\textbf{{{}}}\n", caution(*card.verdict));
    return tex + std::visit(*this, card.blocks.front().content) + fmt::format("\\end{{{}}}\n", environment);
  }

  std::string_view page_;
  bool is_section_;
  std::size_t pictures_ = 0;
};

}  // namespace

std::string latex_page(const Page& content, std::string_view page) {
  const std::string head = fmt::format("\\section{{{}}}\\label{{{}}}", title_text(content.title), latex_label(page));
  return within("gameproofPart", source_lines(head) + LatexWriter(page, true).write(content.blocks));
}

std::string latex_blocks(std::span<const Block> blocks, std::string_view page) {
  return within("gameproofPart", LatexWriter(page, false).write(blocks));
}

std::string latex_float(const Picture& picture, std::string_view page, std::size_t number) {
  return "\\begin{figure}[htbp]\n\\centering\n" + picture_body(picture, figure_label(page, number)) + "\\end{figure}\n";
}

}  // namespace gameproof::report
