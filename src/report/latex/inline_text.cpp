#include "report/latex/inline_text.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "core/text.hpp"
#include "report/markup.hpp"
#include "report/math/tex_text.hpp"
#include "report/math/writers.hpp"

namespace gameproof::report {
namespace {

using Speller = std::string (*)(std::string_view);

/// Each part is spelled by itself. Words that a line always holds are left whole.
std::string with_breaks(std::string_view text, Speller spell) {
  constexpr std::size_t longest_whole = 18;
  constexpr std::size_t longest_part = 9;
  std::string tex;
  std::size_t done = 0;
  for (std::size_t start = 0; start < text.size();) {
    const std::size_t end = std::min(text.find(' ', start), text.size());
    std::size_t part = start;
    for (std::size_t i = start; end - start > longest_whole && i < end;) {
      const bool is_joint = std::string_view("_/,(").find(text[i]) != std::string_view::npos;
      i += utf8_length(text.substr(i));
      if (i == end || (!is_joint && i - part < longest_part)) continue;
      tex += spell(text.substr(done, i - done)) + (is_joint ? "\\gameproofJoint{}" : "\\gameproofCrack{}");
      done = part = i;
    }
    start = end + 1;
  }
  return tex + spell(text.substr(done));
}

std::string typewritten(std::string_view code) {
  std::string tex;
  char before = 0;
  while (!code.empty()) {
    const std::string_view character = code.substr(0, utf8_length(code));
    code.remove_prefix(character.size());
    const char c = character[0];
    if (c == ' ' && before == ' ') {
      tex += "\\ ";
    } else if (std::string_view("\\{}$&#^_%~|\"").find(c) != std::string_view::npos) {
      tex += fmt::format("{{\\char{}}}", static_cast<int>(c));
    } else if (std::string_view("<>-,'").find(c) != std::string_view::npos) {
      tex += fmt::format("{}{}", c == before ? "{}" : "", c);  // Two would merge into one sign.
    } else {
      tex += tex_text(character);
    }
    before = c;
  }
  return tex;
}

std::string with_quotation_marks(std::string_view words, bool follows_word) {
  std::string text;
  for (const char c : words) {
    text += c != '"' ? std::string(1, c) : follows_word ? "”" : "“";
    follows_word = c != ' ' && c != '(' && c != '[';
  }
  return text;
}

std::string words_after(std::string_view words, bool follows_word) {
  return with_breaks(with_quotation_marks(valid_text(words), follows_word), tex_text);
}

std::string link_text(const Phrase& link, std::string_view page) {
  const bool is_anchor = link.target.starts_with('#');
  const std::string label = is_anchor ? latex_label(page, link.target.substr(1)) : latex_label(link.target);
  const std::string name = is_anchor ? "\\gameproofCode{" + latex_code(link.text) + "}" : latex_words(link.text);
  return fmt::format("\\gameproofLink{{{}}}{{{}}}", label, name);
}

}  // namespace

std::string latex_words(std::string_view words) { return words_after(words, false); }
std::string latex_code(std::string_view code) { return with_breaks(valid_text(code), typewritten); }

std::string latex_formula(const MathNode& formula, bool is_display) {
  constexpr std::size_t surely_narrow = 60;  // Bytes of TeX.
  std::string tex = is_display ? "\\displaystyle " : "";
  std::size_t unbroken = 0;
  for (const MathNode& part : formula.parts) {
    const std::string piece = to_tex({.parts = {part}}, TexDialect::Latex);
    const bool is_sign = part.form == MathForm::Sign;
    if (is_sign && (part.sign->kind == SignKind::Binary || part.sign->kind == SignKind::Relation)) unbroken = 0;
    // TeX breaks a formula only after an operator or a relation, and never within a fraction or a table.
    if (unbroken > surely_narrow / 2 && !(is_sign && part.sign->kind == SignKind::Punctuation)) {
      tex += "\\gameproofCrack ";
      unbroken = 0;
    }
    const bool may_be_wide = piece.size() > surely_narrow;
    tex += may_be_wide ? fmt::format("\\gameproofFit{{${}{}$}}", is_display ? "\\displaystyle " : "", piece) : piece;
    unbroken += piece.size();
  }
  return tex.empty() ? "{}" : tex;
}

std::string latex_label(std::string_view page, std::string_view anchor) {
  std::string label = fmt::format("gameproof:{}{}{}", page, anchor.empty() ? "" : ":", anchor);
  std::ranges::replace(label, '%', '+');
  return label;
}

std::string latex_text(const Text& text, std::string_view page) {
  std::string tex;
  for (const Phrase& phrase : text) {
    switch (phrase.style) {
      case Style::Plain: tex += words_after(phrase.text, !tex.empty()); break;
      case Style::Strong: tex += "\\textbf{" + latex_words(phrase.text) + "}"; break;
      case Style::Code: tex += "\\gameproofCode{" + latex_code(phrase.text) + "}"; break;
      case Style::Variable: tex += "\\textit{" + latex_words(phrase.text) + "}"; break;
      case Style::Link: tex += link_text(phrase, page); break;
      case Style::Math: tex += "$" + latex_formula(*phrase.formula, false) + "$"; break;
      case Style::Raise: tex += "\\textsuperscript{"; break;
      case Style::Lower: tex += "\\textsubscript{"; break;
      case Style::EndRaise:
      case Style::EndLower: tex += "}"; break;
    }
  }
  return tex;
}

std::string wrap_latex(std::string_view line, std::size_t width) {
  std::string text;
  std::size_t column = 0;
  bool is_escaped = false;
  for (std::size_t i = 0; i < line.size(); ++i) {
    const bool is_last_space = line[i] == ' ' && i + 1 < line.size() && line[i + 1] != ' ';
    if (!is_escaped && column >= width && is_last_space) {
      text += '\n';
      column = 0;
      continue;
    }
    if (!is_escaped && column >= 2 * width && line[i] == '\\') {
      text += "%\n";
      column = 0;
    }
    is_escaped = !is_escaped && line[i] == '\\';
    text += line[i];
    ++column;
  }
  return text;
}

}  // namespace gameproof::report
