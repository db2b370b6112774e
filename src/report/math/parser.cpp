#include "report/math/parser.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <initializer_list>
#include <optional>
#include <utility>

#include "language/reporter.hpp"
#include "language/source_text.hpp"

namespace gameproof::report {
namespace {

using language::quote;

constexpr int deepest_nesting = 24;
/// TeX sets some parts in all four sizes before it picks one, so its time grows fourfold with each. Tables open many
/// of its groups, of which it has 255.
constexpr int costly_level = 5;

bool is_among(std::string_view token, std::initializer_list<std::string_view> tokens) {
  return std::ranges::find(tokens, token) != tokens.end();
}

bool ends_row(std::string_view token) { return is_among(token, {"", "}", "$", "&", "\\\\", "\\right", "\\end"}); }

bool is_layout_hint(std::string_view token) {
  return is_among(token, {"\\displaystyle", "\\textstyle", "\\limits", "\\nolimits"});
}

MathNode sign_node(const Sign* sign) { return {.form = MathForm::Sign, .sign = sign}; }

std::string mend_for_command(std::string_view command) {
  if (command == "\\choose") return "write `\\binom{n}{k}`";
  if (command == "\\over") return "write `\\frac{a}{b}`";
  std::vector<std::string> known;
  for (const Sign& sign : math_signs()) known.emplace_back(sign.tex);
  for (const MathCommand& other : math_commands()) known.emplace_back(other.name);
  std::erase_if(known, [](const std::string& name) { return name.size() < 3 || name[0] != '\\'; });
  return language::suggest(command, known, "use a common one, or `\\operatorname{name}` for a function of your own");
}

class MathParser {
 public:
  explicit MathParser(std::string_view source) : in_(source) {}

  MathNode whole() {
    MathNode formula = row(0);
    if (!in_.peek().empty()) out_of_place(in_.peek());
    return formula;
  }

 private:
  [[noreturn]] void out_of_place(std::string_view token) const {
    if (token == "&" || token == "\\\\")
      in_.fail(token, quote(token) + " stands outside a table", "put the lines in `\\begin{aligned}` or `cases`");
    in_.fail(token, quote(token) + " closes nothing here", "remove it, or add what opens it");
  }

  void close(std::string_view opener, std::string_view closer) {
    if (in_.take_if(closer)) return;
    if (in_.peek() == "&" || in_.peek() == "\\\\") out_of_place(in_.peek());
    in_.fail(opener, quote(opener) + " is not closed", "add " + quote(closer));
  }

  MathNode row(int depth, std::string_view stop = {}) {
    MathNode result;
    while (!ends_row(in_.peek()) && in_.peek() != stop) {
      if (is_layout_hint(in_.peek())) {
        in_.take();
      } else {
        result.parts.push_back(scripted(depth));
      }
    }
    return result;
  }

  MathNode scripted(int depth) {
    MathNode base = is_among(in_.peek(), {"^", "_", "'"}) ? MathNode() : atom(depth);
    if (base.form == MathForm::Number) base.text += more_digits();
    while (is_layout_hint(in_.peek())) in_.take();
    std::optional<MathNode> lower;
    std::optional<MathNode> upper;
    MathNode raised;
    while (is_among(in_.peek(), {"^", "_", "'"})) {
      const std::string_view mark = in_.take();
      std::optional<MathNode>& script = mark == "_" ? lower : upper;
      if (script) in_.fail(mark, "this is a second script of its kind", "group with braces, as in `2^{2^n}`");
      if (mark == "'") {
        raised.parts.push_back(sign_node(sign_of_command("\\prime")));
      } else {
        script = argument(mark, depth + 1);
      }
    }
    if (!lower && !upper && raised.is_empty()) return base;
    if (upper) raised.parts.insert(raised.parts.end(), upper->parts.begin(), upper->parts.end());
    return {.form = MathForm::Scripts, .parts = {std::move(base), lower.value_or(MathNode()), std::move(raised)}};
  }

  std::string_view more_digits() {
    const std::string_view rest = in_.rest();
    const auto has_digit_at = [&](std::size_t i) { return i < rest.size() && language::is_digit(rest[i]); };
    std::size_t length = 0;
    while (has_digit_at(length) || (has_digit_at(length + 1) && rest[length] == '.')) ++length;
    return in_.take_bytes(length);
  }

  /// A row: what stands in braces, or else one token, so that \frac12 is a half.
  MathNode argument(std::string_view owner, int depth) {
    if (ends_row(in_.peek()) || is_among(in_.peek(), {"^", "_", "'"}))
      in_.fail(owner, quote(owner) + " lacks an argument", "give it one in braces");
    if (in_.peek() == "{") return group(in_.take(), depth);
    return {.parts = {atom(depth)}};
  }

  MathNode group(std::string_view brace, int depth) {
    MathNode inside = row(depth);
    close(brace, "}");
    return inside;
  }

  MathNode atom(int depth) {
    const std::string_view token = in_.take();
    if (depth > deepest_nesting) in_.fail(token, "the formula is nested too deeply", "split it into several");
    if (token == "{") return group(token, depth + 1);
    if (is_ascii_letter(token[0])) return {.form = MathForm::Letter, .text = std::string(token)};
    if (language::is_digit(token[0])) return {.form = MathForm::Number, .text = std::string(token)};
    if (token == ":" && in_.take_if("=")) return sign_node(sign_of_command(":="));
    if (token == "\\begin") return environment(token, depth + costly_level);
    if (const Sign* sign = find_sign(token)) return sign_node(sign);
    if (const MathCommand* command = find_math_command(token)) return apply(*command, token, depth + 1);
    if (token[0] == '\\') in_.fail(token, quote(token) + " is not a command for formulas", mend_for_command(token));
    const bool has_escape = token == "%" || token == "#";
    in_.fail(token, quote(token) + " cannot stand in a formula",
             has_escape ? fmt::format("write `\\{}`", token) : "put it in `\\text{...}`");
  }

  static const Sign* find_sign(std::string_view token) {
    const bool is_ascii = !token.empty() && static_cast<unsigned char>(token[0]) < 0x80;
    return is_ascii ? sign_of_command(token) : sign_of_character(token);
  }

  MathNode apply(const MathCommand& command, std::string_view token, int depth) {
    MathNode node = {.form = command.form, .command = &command};
    switch (command.form) {
      case MathForm::Negation: node.sign = relation(token); break;
      case MathForm::SizedSign: node.sign = delimiter(token); break;
      case MathForm::Words: return words(token, depth);
      case MathForm::Font: node.text = name(token); break;
      case MathForm::Function:
      case MathForm::LimitFunction: node.text = token == "\\operatorname" ? name(token) : token.substr(1); break;
      case MathForm::Modulus:
      case MathForm::Underline: node.parts = {argument(token, depth)}; break;
      case MathForm::Accent: node.parts = {argument(token, depth + costly_level)}; break;
      case MathForm::Fraction:
      case MathForm::Binomial: node.parts = {argument(token, depth), argument(token, depth)}; break;
      case MathForm::Stack: node.parts = {argument(token, depth), argument(token, depth + costly_level)}; break;
      case MathForm::Root: node.parts = root(token, depth); break;
      case MathForm::Fenced: node.parts = fenced(token, depth); break;
      case MathForm::Table:
        open_braces(token);
        node.parts = lines(1, depth + costly_level);
        close(token, "}");
        break;
      case MathForm::Space:
      case MathForm::Mod:
      case MathForm::Row:
      case MathForm::Letter:
      case MathForm::Number:
      case MathForm::Sign:
      case MathForm::Scripts: break;
    }
    return node;
  }

  void open_braces(std::string_view owner) {
    if (!in_.take_if("{")) in_.fail(owner, quote(owner) + " lacks an argument", "give it one in braces");
  }

  const Sign* relation(std::string_view owner) {
    const Sign* sign = find_sign(in_.take());
    if (sign != nullptr && sign->kind == SignKind::Relation) return sign;
    in_.fail(owner, "`\\not` needs a relation after it", "write `\\neg` for the logical sign");
  }

  const Sign* delimiter(std::string_view owner) {
    const Sign* sign = find_sign(in_.take());
    const bool is_bracket = sign != nullptr && (sign->kind == SignKind::Open || sign->kind == SignKind::Close);
    if (is_bracket || (sign != nullptr && is_among(sign->character, {"|", "‖", "/"}))) return sign;
    in_.fail(owner, quote(owner) + " needs a bracket after it", "add one, such as `(`, `\\{` or `\\lfloor`");
  }

  std::vector<MathNode> fenced(std::string_view left, int depth) {
    const auto side = [&](std::string_view by) { return in_.take_if(".") ? MathNode() : sign_node(delimiter(by)); };
    std::vector<MathNode> parts = {side(left), row(depth)};
    const std::string_view right = in_.peek();
    close(left, "\\right");
    parts.push_back(side(right));
    return parts;
  }

  std::vector<MathNode> root(std::string_view token, int depth) {
    if (in_.peek() != "[") return {MathNode(), argument(token, depth)};
    const std::string_view bracket = in_.take();
    MathNode degree = row(depth + costly_level, "]");
    close(bracket, "]");
    return {std::move(degree), argument(token, depth + costly_level)};
  }

  std::string name(std::string_view owner) {
    const bool has_only_capitals = owner == "\\mathbb" || owner == "\\mathcal";
    const bool has_braces = in_.take_if("{");
    std::string text;
    do {
      if (in_.peek().empty()) in_.fail(owner, quote(owner) + " lacks a whole argument", "give it one in braces");
      const std::string_view token = in_.take();
      if (has_only_capitals && (token[0] < 'A' || token[0] > 'Z'))
        in_.fail(token, quote(owner) + " has only the capitals A to Z", "use `\\mathbf` or `\\mathrm`");
      if (!is_ascii_letter(token[0]) && !language::is_digit(token[0]) && token != "\\_")
        in_.fail(token, quote(owner) + " takes only letters, digits and `\\_`", "move this out, or use `\\text`");
      text += token.back();
    } while (has_braces && !in_.take_if("}"));
    return text;
  }

  /// Formulas within the words become their neighbours in a row.
  MathNode words(std::string_view owner, int depth) {
    open_braces(owner);
    MathNode result = {.parts = {{.form = MathForm::Words}}};
    for (std::string_view token = in_.take_exactly(); token != "}"; token = in_.take_exactly()) {
      if (token.empty()) in_.fail(owner, quote(owner) + " is not closed", "add `}`");
      if (token == "$") {
        result.parts.push_back(row(depth + 1));
        close(token, "$");
        result.parts.push_back({.form = MathForm::Words});
      } else if (is_among(token, {"\\{", "\\}", "\\$", "\\%", "\\&", "\\#", "\\_", "\\ "})) {
        result.parts.back().text += token.back();
      } else if (token == "{" || token[0] == '\\') {
        in_.fail(token, quote(token) + " cannot stand among words", "move it out of " + quote(owner));
      } else {
        result.parts.back().text += token == "~" ? " " : token;
      }
    }
    return result.parts.size() == 1 ? result.parts[0] : result;
  }

  MathNode environment(std::string_view begin, int depth) {
    const MathCommand* command = find_math_command(environment_name(begin));
    if (command == nullptr)
      in_.fail(begin, "this environment is not one for formulas", "use `cases`, `aligned`, `matrix` or `pmatrix`");
    constexpr std::size_t matrix_columns = 10;  // The limit of amsmath.
    MathNode table = {.form = MathForm::Table, .command = command};
    table.parts = lines(command->name == "cases" ? 2 : matrix_columns, depth);
    const std::string_view end = in_.peek();
    close(begin, "\\end");
    if (environment_name(end) != command->name)
      in_.fail(end, "this ends another environment", fmt::format("write `\\end{{{}}}`", command->name));
    return table;
  }

  std::string environment_name(std::string_view owner) {
    open_braces(owner);
    std::string text;
    while (!in_.peek().empty() && is_ascii_letter(in_.peek()[0])) text += in_.take();
    return in_.take_if("}") ? text : "";
  }

  std::vector<MathNode> lines(std::size_t columns, int depth) {
    std::vector<MathNode> all;
    do {
      MathNode line = {.parts = {row(depth)}};
      while (in_.peek() == "&") {
        if (line.parts.size() == columns)
          in_.fail(in_.peek(), "this line has too many columns", fmt::format("keep to {}", columns));
        in_.take();
        line.parts.push_back(row(depth));
      }
      const bool is_blank = line.parts.size() == 1 && line.parts[0].is_empty();
      if (!is_blank) all.push_back(std::move(line));
    } while (takes_line_end());
    return all;
  }

  /// The extra space in \\[2pt] is a hint on layout.
  bool takes_line_end() {
    if (!in_.take_if("\\\\")) return false;
    const std::string_view option = in_.rest().substr(0, in_.rest().find(']') + 1);
    const bool is_length = option.ends_with("pt]") || option.ends_with("ex]") || option.ends_with("em]");
    if (option.starts_with('[') && is_length) in_.take_bytes(option.size());
    return true;
  }

  MathScanner in_;
};

}  // namespace

std::variant<MathNode, MathFault> parse_math(std::string_view source) {
  if (source.size() > longest_formula)
    return MathFault{0, 1, fmt::format("the formula has more than {} bytes", longest_formula), "split it into several"};
  try {
    return MathParser(source).whole();
  } catch (MathFault& fault) {
    return std::move(fault);
  }
}

}  // namespace gameproof::report
