// Keeps to the fonts that every TeX has in scalable form. So it avoids \$, \textbullet and their kin, which LaTeX takes
// from the text companion fonts, and works in the encodings OT1 and T1 alike.
#include "report/math/tex_text.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstdint>
#include <optional>
#include <utility>

#include "core/text.hpp"
#include "report/markup.hpp"
#include "report/math/symbols.hpp"

namespace gameproof::report {
namespace {

struct AccentedLetters {
  char command;
  std::string_view accented;  // Each takes two bytes.
  std::string_view bare;
};

constexpr AccentedLetters accented_letters[] = {
    {'`', "ÀÈÌÒÙàèìòù", "AEIOUaeiou"},
    {'\'', "ÁÉÍÓÚÝáéíóúýĆćĹĺŃńŔŕŚśŹź", "AEIOUYaeiouyCcLlNnRrSsZz"},
    {'^', "ÂÊÎÔÛâêîôûĈĉĜĝĤĥĴĵŜŝŴŵŶŷ", "AEIOUaeiouCcGgHhJjSsWwYy"},
    {'~', "ÃÑÕãñõĨĩŨũ", "ANOanoIiUu"},
    {'"', "ÄËÏÖÜäëïöüÿŸ", "AEIOUaeiouyY"},
    {'r', "ÅåŮů", "AaUu"},
    {'c', "ÇçĢģĶķĻļŅņŖŗŞşŢţ", "CcGgKkLlNnRrSsTt"},
    {'=', "ĀāĒēĪīŌōŪū", "AaEeIiOoUu"},
    {'u', "ĂăĔĕĞğĬĭŎŏŬŭ", "AaEeGgIiOoUu"},
    {'.', "ĊċĖėĠġİŻż", "CcEeGgIZz"},
    {'v', "ČčĎďĚěĽľŇňŘřŠšŤťŽžǍǎǐǒǔ", "CcDdEeLlNnRrSsTtZzAaiou"},
    {'H', "ŐőŰű", "OoUu"},
};

// clang-format off
constexpr std::pair<std::string_view, std::string_view> text_spellings[] = {
    {"\n", " "}, {"\t", " "}, {"#", "\\#"}, {"%", "\\%"}, {"&", "\\&"}, {"`", "\\`{}"},
    // After \\ or \item these would be read as arguments.
    {"[", "{[}"}, {"]", "{]}"}, {"*", "{*}"},
    {"\u00A0", "~"}, {"\u2002", "\\enskip{}"}, {"\u2003", "\\quad{}"}, {"\u2009", "\\,"}, {"\u202F", "\\,"},
    {"‐", "-{}"}, {"‑", "\\mbox{-}"}, {"–", "\\textendash{}"}, {"—", "\\textemdash{}"}, {"…", "\\dots{}"},
    {"‘", "{}\\textquoteleft{}"}, {"’", "\\textquoteright{}"}, {"“", "\\textquotedblleft{}"},
    {"”", "\\textquotedblright{}"}, {"„", ",\\kern-.1em,"}, {"¡", "\\textexclamdown{}"}, {"¿", "\\textquestiondown{}"},
    {"ß", "\\ss{}"}, {"æ", "\\ae{}"}, {"Æ", "\\AE{}"}, {"œ", "\\oe{}"}, {"Œ", "\\OE{}"}, {"ø", "\\o{}"}, {"Ø", "\\O{}"},
    {"ł", "\\l{}"}, {"Ł", "\\L{}"}, {"ı", "\\i{}"}, {"ș", "\\c{s}"}, {"Ș", "\\c{S}"}, {"ț", "\\c{t}"}, {"Ț", "\\c{T}"},
    // The Greek letters that look like Latin ones.
    {"Α", "A"}, {"Β", "B"}, {"Ε", "E"}, {"Ζ", "Z"}, {"Η", "H"}, {"Ι", "I"}, {"Κ", "K"}, {"Μ", "M"}, {"Ν", "N"},
    {"Ο", "O"}, {"Ρ", "P"}, {"Τ", "T"}, {"Χ", "X"}, {"ο", "o"},
};

constexpr std::pair<std::string_view, std::string_view> math_spellings[] = {
    {"°", "^\\circ"}, {"§", "\\mathsection"}, {"¶", "\\mathparagraph"}, {"£", "\\mathsterling"}, {"µ", "\\mu"},
    {"«", "\\scriptstyle\\ll"}, {"»", "\\scriptstyle\\gg"}, {"½", "\\frac12"}, {"¼", "\\frac14"}, {"¾", "\\frac34"},
    {"⁰", "^0"}, {"¹", "^1"}, {"²", "^2"}, {"³", "^3"}, {"⁴", "^4"}, {"⁵", "^5"}, {"⁶", "^6"}, {"⁷", "^7"}, {"⁸", "^8"},
    {"⁹", "^9"}, {"ⁿ", "^n"}, {"⁺", "^+"}, {"⁻", "^-"}, {"₀", "_0"}, {"₁", "_1"}, {"₂", "_2"}, {"₃", "_3"}, {"₄", "_4"},
    {"₅", "_5"}, {"₆", "_6"}, {"₇", "_7"}, {"₈", "_8"}, {"₉", "_9"}, {"₊", "_+"}, {"₋", "_-"},
};
// clang-format on

std::uint32_t code_point(std::string_view character) {
  const auto lead = static_cast<unsigned char>(character[0]);
  std::uint32_t value = character.size() == 1 ? lead : lead & (0x7FU >> character.size());
  for (const char c : character.substr(1)) value = (value << 6U) | (static_cast<unsigned char>(c) & 0x3FU);
  return value;
}

std::optional<std::string> with_accent(std::string_view character) {
  for (const AccentedLetters& letters : accented_letters) {
    const std::size_t place = letters.accented.find(character);
    if (place == std::string_view::npos) continue;
    const char bare = letters.bare[place / 2];
    return fmt::format("\\{}{{{}{}}}", letters.command, bare == 'i' || bare == 'j' ? "\\" : "", bare);
  }
  return std::nullopt;
}

std::string as_sign(std::string_view tex) { return fmt::format("\\ensuremath{{{{{}}}}}", tex); }

/// Requires one well-formed character that is no control character, but for a tab or a line break.
std::string spelling(std::string_view character) {
  for (const auto& [known, tex] : text_spellings) {
    if (known == character) return std::string(tex);
  }
  if (character.size() == 1) {
    // Only the typewriter font has these, where ASCII has them.
    if (std::string_view("\"^_~").find(character) != std::string_view::npos)
      return fmt::format("{{\\normalfont\\ttfamily\\char{}}}", code_point(character));
    if (std::string_view("\\{}$<>|").find(character) == std::string_view::npos) return std::string(character);
  }
  if (const Sign* sign = sign_of_character(character)) return as_sign(sign->tex);
  for (const auto& [known, tex] : math_spellings) {
    if (known == character) return as_sign(tex);
  }
  if (std::optional<std::string> letter = with_accent(character)) return std::move(*letter);
  return fmt::format("\\mbox{{{{[}}U+{:04X}{{]}}}}", code_point(character));
}

}  // namespace

std::string tex_text(std::string_view bytes) {
  const std::string text = valid_text(bytes);
  std::string tex;
  for (std::string_view rest = text; !rest.empty();) {
    const std::string_view character = rest.substr(0, utf8_length(rest));
    rest.remove_prefix(character.size());
    tex += spelling(character);
    // Two of these would merge into a dash or a quotation mark.
    const bool could_merge = character == "-" || character == "'" || character == ",";
    if (could_merge && rest.starts_with(character)) tex += "{}";
  }
  return tex;
}

}  // namespace gameproof::report
