// Pieces of Lean text that know how tightly they bind, so that they get brackets only where they need them.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "core/operators.hpp"

namespace gameproof::lean {

/// Lean's own order, loosest first. `Open` reaches as far right as it can.
enum class Level : std::uint8_t {
  Open,
  Iff,
  Implies,
  Or,
  And,
  Not,
  Comparison,
  Xor,
  Sum,
  Product,
  Power,
  Application,
  Atom
};

struct Phrase {
  std::string text;  // With the marks of language/line_breaks.hpp.
  Level level = Level::Atom;
  /// False if it is made of numerals alone. Lean would take those for natural numbers, where 3 - 5 is 0.
  bool is_typed = true;

  /// In brackets if it binds more loosely than this.
  std::string at(Level loosest) const { return level < loosest ? "(" + text + ")" : text; }
};
using Phrases = std::vector<Phrase>;

std::string_view type_name(Type type);
Phrase with_type(Phrase phrase, Type type);
/// Gives the first its type unless one of them has it.
void ensure_type(Phrases& phrases, Type type);

Phrase application(std::string_view function, const Phrases& arguments);
/// The only one; or all, joined by a connective that groups to the right. Lines break first where `rank` is low.
Phrase grouped_right(const Phrases& parts, std::string_view connective, Level level, std::size_t rank);
Phrase grouped_left(const Phrases& parts, std::string_view symbol, Level level, std::size_t rank);
/// The only one, or `(a, b)`.
Phrase tuple(const Phrases& members, std::size_t rank);
Phrase list(const Phrases& members, std::size_t rank);

}  // namespace gameproof::lean
