// Every command written here is from this file or from the tables. Of the user's text only letters and digits pass as
// they are.
#include <fmt/core.h>

#include "core/text.hpp"
#include "report/markup.hpp"
#include "report/math/scanner.hpp"
#include "report/math/tex_text.hpp"
#include "report/math/writers.hpp"

namespace gameproof::report {
namespace {

/// With a space after it, if a letter would run into it.
std::string ended(std::string_view command) {
  return std::string(command) + (is_ascii_letter(command.back()) ? " " : "");
}

std::string tex_name(std::string_view name) {
  std::string tex;
  for (const char c : name) tex += c == '_' ? "\\_" : std::string(1, c);
  return tex;
}

/// MathJax takes words as they stand, but for these.
std::string github_words(std::string_view words) {
  std::string tex;
  for (const char c : valid_text(words)) {
    if (c == '{' || c == '}' || c == '$') tex += '\\';
    tex += c == '`' ? "‘" : c == '|' ? "∣" : std::string(1, c);
  }
  return tex;
}

class TexWriter {
 public:
  explicit TexWriter(TexDialect dialect) : is_github_(dialect == TexDialect::GitHub) {}

  std::string bare(const MathNode& node) const {
    if (node.form != MathForm::Row) return write(node);
    std::string tex;
    for (const MathNode& part : node.parts) tex += write(part);
    return tex;
  }

 private:
  std::string braced(const MathNode& node) const { return "{" + bare(node) + "}"; }

  std::string write(const MathNode& node) const {
    const std::string command = node.command == nullptr ? "" : std::string(node.command->name);
    const std::vector<MathNode>& parts = node.parts;
    switch (node.form) {
      case MathForm::Row: return braced(node);
      case MathForm::Letter:
      case MathForm::Number: return node.text;
      case MathForm::Sign: return sign(node);
      case MathForm::Negation:
      case MathForm::SizedSign: return command + sign(node);
      case MathForm::Space: return command == "\\ " ? "\\ {}" : ended(command);
      case MathForm::Mod: return ended(command);
      case MathForm::Words: return "\\text{" + (is_github_ ? github_words(node.text) : tex_text(node.text)) + "}";
      case MathForm::Font: return command + "{" + tex_name(node.text) + "}";
      // GitHub refuses \operatorname. The empty group keeps a single letter on the baseline.
      case MathForm::Function: return "\\mathop{{}\\mathrm{" + tex_name(node.text) + "}}\\nolimits ";
      case MathForm::LimitFunction: return ended(command);
      case MathForm::Modulus: return command + "{" + braced(parts[0]) + "}";
      case MathForm::Accent: return accent(command, parts[0]);
      case MathForm::Underline: return command + braced(parts[0]);
      case MathForm::Fraction:
      case MathForm::Binomial:
      case MathForm::Stack: return command + braced(parts[0]) + braced(parts[1]);
      case MathForm::Root:  // One pair of braces is lost on the way; the other hides a table from one around it.
        return command + (parts[0].is_empty() ? "" : "[{" + braced(parts[0]) + "}]") + braced(parts[1]);
      case MathForm::Scripts: return scripts(parts[0], parts[1], parts[2]);
      case MathForm::Fenced: return "\\left" + fence(parts[0]) + bare(parts[1]) + "\\right" + fence(parts[2]);
      case MathForm::Table: return table(node);
    }
    return {};
  }

  std::string sign(const MathNode& node) const {
    const std::string_view tex = node.sign->tex;
    if (tex == "|") return "\\vert ";
    if (tex == "\\|") return "\\Vert ";
    if (is_github_ && (tex == "<" || tex == ">")) return tex == "<" ? "\\lt " : "\\gt ";
    return ended(tex);
  }

  /// amsmath moves the scripts of an inner accent outwards, where they must not meet others.
  std::string accent(const std::string& command, const MathNode& base) const {
    const bool is_simple = base.parts.size() == 1 && base.parts[0].parts.empty();
    return is_simple ? command + braced(base) : "{" + command + braced(base) + "{}}";
  }

  std::string fence(const MathNode& side) const { return side.is_empty() ? "." : sign(side); }

  std::string scripts(const MathNode& base, const MathNode& lower, const MathNode& upper) const {
    std::string tex = write(base);
    if (!lower.is_empty()) tex += "_" + braced(lower);
    if (!upper.is_empty()) tex += "^" + braced(upper);
    // TeX drops the braces around a lone accent, and would find two scripts in {\hat x^2}^3.
    const bool may_be_accent = base.form == MathForm::Accent || (base.form == MathForm::Row && !base.is_empty());
    return may_be_accent ? tex + "{}" : tex;
  }

  std::string table(const MathNode& node) const {
    std::vector<std::string> lines;
    for (const MathNode& line : node.parts) {
      std::vector<std::string> cells;
      for (const MathNode& cell : line.parts) cells.push_back(bare(cell));
      const bool looks_like_option = cells[0].starts_with('[') || cells[0].starts_with('*');
      lines.push_back((looks_like_option ? "{}" : "") + joined(cells, " & "));
    }
    const std::string_view name = node.command->name;
    if (name.starts_with('\\')) return fmt::format("{}{{{}}}", name, joined(lines, " \\\\ "));
    return fmt::format("\\begin{{{0}}}{1}\\end{{{0}}}", name, joined(lines, " \\\\ "));
  }

  bool is_github_;
};

}  // namespace

std::string to_tex(const MathNode& node, TexDialect dialect) { return TexWriter(dialect).bare(node); }

}  // namespace gameproof::report
