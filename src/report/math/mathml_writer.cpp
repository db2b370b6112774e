// Keeps to MathML Core, which has no `mathvariant` but "normal": other alphabets are characters of their own, or CSS.
#include <fmt/core.h>

#include "report/markup.hpp"
#include "report/math/writers.hpp"

namespace gameproof::report {
namespace {

std::string tagged(std::string_view tag, std::string_view content, std::string_view attributes = {}) {
  return fmt::format("<{0}{1}{2}>{3}</{0}>", tag, attributes.empty() ? "" : " ", attributes, content);
}

std::string operator_element(std::string_view character, std::string_view attributes = {}) {
  return tagged("mo", escape_markup(character), attributes);
}

std::string upright(std::string_view text) { return tagged("mi", escape_markup(text), R"(mathvariant="normal")"); }
std::string gap(std::string_view width) { return tagged("mspace", "", fmt::format(R"(width="{}")", width)); }

std::string between_fences(std::string_view left, const std::string& inside, std::string_view right) {
  const auto fence = [](std::string_view sign, std::string_view form) {
    return sign.empty() ? "" : operator_element(sign, fmt::format(R"(form="{}" stretchy="true")", form));
  };
  return tagged("mrow", fence(left, "prefix") + inside + fence(right, "postfix"));
}

/// Unicode's alphabets have holes for the letters that it had earlier.
std::string special_capital(char letter, bool is_script) {
  const std::string_view earlier = is_script ? "BEFHILMR" : "CHNPQRZ";
  const std::string_view characters = is_script ? "ℬℰℱℋℐℒℳℛ" : "ℂℍℕℙℚℝℤ";
  const std::size_t place = earlier.find(letter);
  if (place != std::string_view::npos) return std::string(characters.substr(3 * place, 3));
  return fmt::format("&#x{:X};", (is_script ? 0x1D49C : 0x1D538) + letter - 'A');
}

std::string font_element(const MathNode& node) {
  const MathCommand& font = *node.command;
  if (font.name == "\\mathrm") return upright(node.text);
  if (!font.mathml.empty())
    return tagged("mi", escape_markup(node.text), fmt::format(R"(mathvariant="normal" style="{}")", font.mathml));
  std::string letters;
  for (const char letter : node.text) letters += special_capital(letter, font.name == "\\mathcal");
  return tagged("mi", letters);
}

std::string sign_element(const Sign& sign) {
  switch (sign.kind) {
    case SignKind::Letter: return tagged("mi", sign.character);
    case SignKind::Ordinary: return upright(sign.character);
    case SignKind::Open:
    case SignKind::Close: return operator_element(sign.character, R"(stretchy="false" lspace="0" rspace="0")");
    case SignKind::Relation: return operator_element(sign.character, R"(stretchy="false")");
    case SignKind::Binary:
    case SignKind::Punctuation:
    case SignKind::Large:
    case SignKind::Integral: return operator_element(sign.character);
  }
  return {};
}

/// A browser would drop spaces at either end.
std::string words_element(std::string_view words) {
  std::string text;
  for (const char c : escape_markup(words)) text += c == ' ' ? "\u00A0" : std::string(1, c);
  return tagged("mtext", text);
}

const MathNode& nucleus(const MathNode& node) { return node.form == MathForm::Scripts ? node.parts[0] : node; }
bool is_sign(const MathNode& node, SignKind kind) { return node.form == MathForm::Sign && node.sign->kind == kind; }

bool is_function(const MathNode& node) {
  return nucleus(node).form == MathForm::Function || nucleus(node).form == MathForm::LimitFunction;
}

bool awaits_term(const MathNode& node) {
  const MathNode& base = nucleus(node);
  return is_sign(base, SignKind::Binary) || is_sign(base, SignKind::Relation) || is_sign(base, SignKind::Open) ||
         is_sign(base, SignKind::Punctuation) || base.form == MathForm::Negation || base.form == MathForm::Mod;
}

class MathmlWriter {
 public:
  explicit MathmlWriter(bool is_display) : is_display_(is_display) {}

  /// Always one element.
  std::string write(const MathNode& node) const {
    const std::string_view detail = node.command == nullptr ? "" : node.command->mathml;
    const std::vector<MathNode>& parts = node.parts;
    switch (node.form) {
      case MathForm::Row: return row(parts);
      case MathForm::Letter: return tagged("mi", node.text);
      case MathForm::Number: return tagged("mn", node.text);
      case MathForm::Sign: return sign_element(*node.sign);
      case MathForm::Negation: return operator_element(std::string(node.sign->character) + "\u0338");
      case MathForm::SizedSign:
        return operator_element(node.sign->character,
                                fmt::format(R"(stretchy="true" minsize="{0}" maxsize="{0}")", detail));
      case MathForm::Space: return gap(detail);
      case MathForm::Words: return words_element(node.text);
      case MathForm::Font: return font_element(node);
      case MathForm::Function:
      case MathForm::LimitFunction: return upright(node.text);
      case MathForm::Mod: return operator_element("mod", R"(lspace="0.28em" rspace="0.28em")");
      case MathForm::Modulus: return modulus(parts[0], !detail.empty());
      case MathForm::Accent: return tagged("mover", write(parts[0]) + operator_element(detail), R"(accent="true")");
      case MathForm::Underline: return tagged("munder", write(parts[0]) + operator_element(detail));
      case MathForm::Fraction: return tagged("mfrac", write(parts[0]) + write(parts[1]));
      case MathForm::Binomial:
        return between_fences("(", tagged("mfrac", write(parts[0]) + write(parts[1]), R"(linethickness="0")"), ")");
      case MathForm::Stack: return tagged(detail, write(parts[1]) + write(parts[0]));
      case MathForm::Root:
        if (parts[0].is_empty()) return tagged("msqrt", write(parts[1]));
        return tagged("mroot", write(parts[1]) + write(parts[0]));
      case MathForm::Scripts: return scripts(parts[0], parts[1], parts[2]);
      case MathForm::Fenced: return between_fences(character(parts[0]), write(parts[1]), character(parts[2]));
      case MathForm::Table:
        return between_fences(detail.substr(0, 1), table(node), detail.substr(detail.empty() ? 0 : 1));
    }
    return {};
  }

 private:
  static std::string_view character(const MathNode& side) { return side.is_empty() ? "" : side.sign->character; }

  /// Adds what TeX works out by itself: the thin space around "log", and that the sign in "= -1" is a prefix.
  std::string row(const std::vector<MathNode>& parts) const {
    std::string mathml;
    for (std::size_t i = 0; i < parts.size(); ++i) {
      const MathNode& part = parts[i];
      const bool starts_term = i == 0 || awaits_term(parts[i - 1]);
      const bool is_argument = !starts_term && is_function(parts[i - 1]) && !awaits_term(part);
      if (is_argument || (!starts_term && is_function(part))) mathml += gap("0.17em");
      const bool is_prefix = i > 0 && starts_term && is_sign(part, SignKind::Binary);
      mathml += is_prefix ? operator_element(part.sign->character, R"(lspace="0" rspace="0")") : write(part);
    }
    return parts.size() == 1 ? mathml : tagged("mrow", mathml);
  }

  std::string modulus(const MathNode& value, bool has_brackets) const {
    const auto bracket = [&](std::string_view tex) { return has_brackets ? sign_element(*sign_of_command(tex)) : ""; };
    return tagged("mrow", gap("0.45em") + bracket("(") + upright("mod") + gap("0.33em") + write(value) + bracket(")"));
  }

  std::string scripts(const MathNode& base, const MathNode& lower, const MathNode& upper) const {
    const bool has_limits = is_display_ && (base.form == MathForm::LimitFunction || is_sign(base, SignKind::Large));
    if (upper.is_empty()) return tagged(has_limits ? "munder" : "msub", write(base) + write(lower));
    if (lower.is_empty()) return tagged(has_limits ? "mover" : "msup", write(base) + write(upper));
    return tagged(has_limits ? "munderover" : "msubsup", write(base) + write(lower) + write(upper));
  }

  static std::string_view cell_style(std::string_view table, std::size_t column) {
    if (table == "cases") return R"(columnalign="left" style="text-align:left")";
    if (table != "aligned") return {};
    return column % 2 == 0 ? R"(columnalign="right" style="text-align:right;padding-right:0")"
                           : R"(columnalign="left" style="text-align:left;padding-left:0")";
  }

  std::string table(const MathNode& node) const {
    std::string lines;
    for (const MathNode& line : node.parts) {
      std::string cells;
      for (std::size_t i = 0; i < line.parts.size(); ++i)
        cells += tagged("mtd", write(line.parts[i]), cell_style(node.command->name, i));
      lines += tagged("mtr", cells);
    }
    return tagged("mtable", lines);
  }

  bool is_display_;
};

}  // namespace

std::string to_mathml(const MathNode& formula, bool is_display) {
  return tagged("math", MathmlWriter(is_display).write(formula), is_display ? R"(display="block")" : "");
}

}  // namespace gameproof::report
