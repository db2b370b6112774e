// A formula from a user's `$...$`, as a tree. Every format is written from the tree, never from the user's text.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "report/math/symbols.hpp"

namespace gameproof::report {

/// Beside each form: what a node of that form holds.
enum class MathForm : std::uint8_t {
  Row,            // Any number of parts.
  Letter,         // Text: one of A to Z or a to z.
  Number,         // Text: digits, and perhaps a decimal point.
  Sign,           // A sign.
  Negation,       // A sign.
  SizedSign,      // A command and a sign.
  Space,          // A command.
  Words,          // Any text.
  Font,           // A command, and text: letters, digits and '_'.
  Function,       // Such text.
  LimitFunction,  // Such text. In a display its scripts stand below and above it.
  Mod,            // Nothing: the operator between two terms.
  Modulus,        // A command and one part.
  Accent,         // A command and one part.
  Underline,      // A command and one part.
  Fraction,       // A command and two parts.
  Binomial,       // A command and two parts.
  Stack,          // A command and two parts: the small one, then the main one.
  Root,           // Two parts: the degree, which may be empty, and the radicand.
  Scripts,        // Three parts: the base, and the lower and upper scripts, which may be empty.
  Fenced,         // Three parts: a sign or an empty row on either side of a row.
  Table,          // A command, and a row of cells for each line.
};

struct MathCommand {
  std::string_view name;  // With its backslash; an environment has none.
  MathForm form = MathForm::Row;
  std::string_view mathml;  // What MathML needs to know of it: a width, a character, a style or an element.
};

struct MathNode {
  MathForm form = MathForm::Row;
  std::string text;
  const Sign* sign = nullptr;
  const MathCommand* command = nullptr;
  std::vector<MathNode> parts;

  bool is_empty() const { return form == MathForm::Row && parts.empty(); }
};

/// With math_signs(), all that a formula may use. None of these reads, writes or defines anything.
std::span<const MathCommand> math_commands();
/// Null if there is none.
const MathCommand* find_math_command(std::string_view name);

}  // namespace gameproof::report
