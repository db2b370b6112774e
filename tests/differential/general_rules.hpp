// Patterns for rules with lists and givens.
//
// Rules are separated by `;`. A move is `condition: target`, and its parameters are those that it mentions of the
// lists l, m, r, d and the numbers x, y, k. The givens are a and b, which are at least 1, and the list s.
#pragma once

#include <span>
#include <string_view>

#include "differential/generator.hpp"

namespace gameproof::differential {

using Texts = std::span<const std::string_view>;

/// A game whose solution is known. All its parts are filled as one pattern.
struct SolvedGame {
  std::string_view rules;
  std::string_view loses;  // # stands for the first coordinate, or for the list of heaps.
  std::string_view above = "";
  std::string_view where = "";
  bool has_second_coordinate = false;  // The integer w.
};

/// What the games of one subject are made from.
struct Makings {
  std::span<const SolvedGame> solved;
  Texts lowering;    // Moves that take tokens away.
  Texts keeping;     // Moves that take none. Any one of them ends, also together with those above.
  Texts with_given;  // Moves that take tokens away, and use the givens.
  Texts faults;      // Each is a fault in a game without `where` and endings, mostly far out.
  Texts wild;        // Rules of which nothing is known.
  Texts wheres;
  Texts endings;
  Texts far_rules;  // They change a game only far out.
};

/// Requires a subject that has games with lists or givens.
const Makings& makings_of(Subject subject);
/// Each declares a, b and s in some way, or a def or a const in the place of some.
Texts given_declarations();

}  // namespace gameproof::differential
