// Sets the signs that pages/notation chose, one for one and with the same brackets, so that all formats state the same
// claim. What it decides is only fonts, spacing and where a line may break.
#include "report/latex/statement.hpp"
#include "language/source_text.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <span>
#include <utility>

#include "core/text.hpp"
#include "report/markup.hpp"
#include "report/math/scanner.hpp"
#include "report/math/symbols.hpp"
#include "report/math/tex_text.hpp"

namespace gameproof::report {
namespace {

enum class Role : std::uint8_t { Term, Word, Space, Open, Close, Operator, Connective, Comma, Root, Script, EndScript };

struct Piece {
  Role role = Role::Term;
  std::string tex;
};
using Pieces = std::vector<Piece>;

bool is_english(std::string_view word) {
  constexpr std::string_view words[] = {"For",  "all", "If", "Any", "with", "if",  "then",
                                        "else", "let", "in", "for", "and",  "more"};
  return std::ranges::find(words, word) != std::end(words);
}

/// A long one comes in parts, between which a line may break.
void add_name(Pieces& pieces, std::string_view name, std::string_view font) {
  constexpr std::size_t longest_part = 24;
  const std::string text = valid_text(name);
  std::string tex;
  std::size_t length = 0;
  for (std::string_view rest = text; !rest.empty();) {
    const std::string_view character = rest.substr(0, utf8_length(rest));
    rest.remove_prefix(character.size());
    if (character == "_") {
      tex += "\\gameproofLow ";
    } else {
      tex += language::is_alphanumeric(character[0]) ? std::string(character) : "\\textup{" + tex_text(character) + "}";
    }
    if (++length % longest_part != 0 && !rest.empty()) continue;
    pieces.push_back({Role::Term, font.empty() ? tex : fmt::format("{}{{{}}}", font, tex)});
    tex.clear();
  }
}

struct NotationSign {
  std::string_view text;
  Role role;
  std::string_view tex;
};

/// The signs of the notation that are not spaced as TeX's signs of the same look.
constexpr NotationSign notation_signs[] = {
    {" mod ", Role::Operator, "\\bmod "},
    {" ++ ", Role::Operator, "\\mathbin{{+}\\!{+}}"},
    {" .. ", Role::Operator, "\\mathbin{..}"},
    {" & ", Role::Operator, "\\mathbin{\\&}"},
    {" − ", Role::Operator, "-"},
    {"−", Role::Term, "{-}"},
    {" := ", Role::Connective, ":="},
    {": ", Role::Comma, "\\colon "},
    {", ", Role::Comma, ","},
    {" ∧ ", Role::Connective, "\\land "},
    {" ∨ ", Role::Connective, "\\lor "},
    {"\u2002⇒\u2002", Role::Connective, "\\;\\Rightarrow\\;"},
    {"\u2002⇔\u2002", Role::Connective, "\\;\\Leftrightarrow\\;"},
    {"√", Role::Root, "\\surd "},
    {"*", Role::Term, "^{*}"},
    {" ", Role::Space, ""},
};

Piece sign_piece(std::string_view character) {
  const Sign* sign = sign_of_character(character);
  if (sign == nullptr) return {Role::Term, "\\textup{" + tex_text(character) + "}"};
  const std::string tex = std::string(sign->tex) + (is_ascii_letter(sign->tex.back()) ? " " : "");
  if (sign->kind == SignKind::Open) return {Role::Open, tex};
  if (sign->kind == SignKind::Close) return {Role::Close, tex};
  return {sign->kind == SignKind::Binary || sign->kind == SignKind::Relation ? Role::Operator : Role::Term, tex};
}

/// Gives the number of bytes that it took.
std::size_t add_next(Pieces& pieces, std::string_view text) {
  for (const NotationSign& sign : notation_signs) {
    if (!text.starts_with(sign.text)) continue;
    pieces.push_back({sign.role, std::string(sign.tex)});
    if (sign.role == Role::Comma) pieces.push_back({Role::Space});
    return sign.text.size();
  }
  const std::string_view word =
      text.substr(0, std::ranges::find_if_not(text, language::is_alphanumeric) - text.begin());
  if (word.empty()) {
    pieces.push_back(sign_piece(text.substr(0, utf8_length(text))));
    return utf8_length(text);
  }
  const std::string_view after = text.substr(word.size());
  if (is_english(word) && (after.starts_with(' ') || word == "more")) {
    pieces.push_back({Role::Word, std::string(word)});
  } else {
    add_name(pieces, word, language::is_digit(word[0]) ? "" : "\\mathrm");
  }
  return word.size();
}

Pieces pieces_of(const Text& notation) {
  Pieces pieces;
  for (const Phrase& phrase : notation) {
    if (phrase.style == Style::Raise || phrase.style == Style::Lower) {
      pieces.push_back({Role::Script, phrase.style == Style::Raise ? "^" : "_"});
    } else if (phrase.style == Style::EndRaise || phrase.style == Style::EndLower) {
      pieces.push_back({Role::EndScript});
    } else if (phrase.style == Style::Variable) {
      add_name(pieces, phrase.text, phrase.text.size() == 1 ? "" : "\\mathit");
    } else {
      const std::string text = valid_text(phrase.text);
      for (std::string_view rest = text; !rest.empty();) rest.remove_prefix(add_next(pieces, rest));
    }
  }
  return pieces;
}

/// The length of the stretch from the first piece to the one that closes it.
std::size_t enclosed_length(std::span<const Piece> pieces, Role open, Role close) {
  std::size_t depth = 0;
  for (std::size_t i = 0; i < pieces.size(); ++i) {
    if (pieces[i].role == open) ++depth;
    if (pieces[i].role == close && --depth == 0) return i + 1;
  }
  return pieces.size();
}

/// A line cannot break in a script or under a root, and TeX limits their nesting. Longer ones are written in line.
constexpr std::size_t longest_enclosed = 40;

class StatementWriter {
 public:
  StatementWriter(bool is_enclosed, bool is_long) : is_enclosed_(is_enclosed), is_long_(is_long) {}

  std::string write(std::span<const Piece> pieces) {
    while (!pieces.empty()) {
      std::size_t taken = pieces[0].role == Role::Root ? root(pieces.subspan(1)) : 0;
      if (pieces[0].role == Role::Script) taken = script(pieces);
      if (taken == 0) put(pieces[0]);
      pieces = pieces.subspan(std::max<std::size_t>(taken, 1));
    }
    if (is_in_math_) tex_ += "$";
    return std::move(tex_);
  }

 private:
  static std::string enclosed(std::span<const Piece> pieces) {
    return "{" + StatementWriter(true, false).write(pieces) + "}";
  }

  /// These two give the number of pieces that they took, or 0.
  std::size_t script(std::span<const Piece> pieces) {
    const std::size_t length = enclosed_length(pieces, Role::Script, Role::EndScript);
    if (length > longest_enclosed) return 0;
    tex_ += pieces[0].tex + enclosed(pieces.subspan(1, length - 2));
    return length;
  }

  std::size_t root(std::span<const Piece> after) {
    if (after.empty()) return 0;
    const bool has_brackets = after[0].tex == "(";
    const std::size_t length = has_brackets ? enclosed_length(after, Role::Open, Role::Close) : 1;
    const bool goes_on =
        length < after.size() &&
        (after[length].role == Role::Term || after[length].role == Role::Open || after[length].role == Role::Script);
    const bool is_operand = has_brackets || (after[0].role == Role::Term && after[0].tex != "|");
    if (!is_operand || goes_on || length > longest_enclosed) return 0;
    put({Role::Term, "\\sqrt" + enclosed(has_brackets ? after.subspan(1, length - 2) : after.first(1))});
    return length + 1;
  }

  void put(const Piece& piece) {
    if (piece.role == Role::Space) {
      follows_space_ = true;
      return;
    }
    if (piece.role == Role::Script) {
      put({Role::Operator, piece.tex == "^" ? "\\mathbin{\\hat{}}" : "\\gameproofLow "});
      return put({Role::Open, "("});
    }
    if (piece.role == Role::EndScript) return put({Role::Close, ")"});
    const bool has_space = std::exchange(follows_space_, false);
    if (piece.role == Role::Word && is_enclosed_) {
      tex_ += "\\text{ " + piece.tex + " }";
    } else if (piece.role == Role::Word) {
      tex_ += fmt::format("{}{}{}", std::exchange(is_in_math_, false) ? "$" : "", has_space ? " " : "", piece.tex);
      unbroken_ = 0;
    } else {
      if (!is_enclosed_ && !std::exchange(is_in_math_, true)) tex_ += has_space ? "~$" : "$";
      put_math(piece);
    }
  }

  /// A line breaks best at a connective, and outside brackets.
  void put_math(const Piece& piece) {
    constexpr std::size_t longest_unbroken = 20;
    constexpr std::size_t cost_of_bracket = 100;
    constexpr std::size_t cost_of_comma = 400;
    if (is_long_ && unbroken_ > longest_unbroken && piece.role != Role::Comma && !piece.tex.starts_with('^')) {
      tex_ += "\\gameproofCrack ";
      unbroken_ = 0;
    }
    tex_ += piece.tex;
    // A command counts as the one sign that it prints, but a name or a number by its length.
    unbroken_ += piece.tex.starts_with('\\') && !piece.tex.ends_with('}') ? 1 : piece.tex.size() / 2 + 1;
    if (piece.role == Role::Open) ++depth_;
    if (piece.role == Role::Close && depth_ > 0) --depth_;
    const bool is_joint = piece.role == Role::Connective || piece.role == Role::Comma;
    if (is_joint || piece.role == Role::Operator) unbroken_ = 0;
    if (!is_joint || !is_long_) return;
    const std::size_t cost = std::min<std::size_t>(depth_, 5) * cost_of_bracket;
    tex_ += fmt::format("\\penalty{} ", piece.role == Role::Comma ? cost + cost_of_comma : cost);
  }

  bool is_enclosed_;
  bool is_long_;
  std::string tex_;
  bool is_in_math_ = false;
  bool follows_space_ = false;
  std::size_t depth_ = 0;
  std::size_t unbroken_ = 0;
};

}  // namespace

std::string latex_statement(const Text& notation) {
  constexpr std::size_t longest_short = 40;  // Bytes. A short formula is not cluttered with places to break it.
  std::size_t length = 0;
  for (const Phrase& phrase : notation) length += phrase.text.size();
  Pieces pieces = pieces_of(notation);
  const bool is_premise = !pieces.empty() && pieces.back().tex == ":";
  if (is_premise) pieces.back().role = Role::Word;
  return StatementWriter(false, length > longest_short).write(pieces);
}

}  // namespace gameproof::report
