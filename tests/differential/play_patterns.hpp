// Patterns for games and claims with players, endings, draws, lengths of play and scores.
//
// In a claim, #P is the position, with the player p first if there are players. #Q is a second one, with the other
// player and the variables #D, and #T is that without its player. #S is #P with a greater first coordinate.
#pragma once

#include <span>
#include <string_view>

#include "core/value_kind.hpp"
#include "differential/general_rules.hpp"

namespace gameproof::differential {

/// A game that no table of one heap describes. All its parts are filled as one pattern; `;` separates alternatives.
struct KnownGame {
  Subject subject;
  std::string_view game;    // With what it needs above it. Its name is g, and its closing brace is left out.
  std::string_view claims;  // True ones. Their variables are those that they mention.
  /// Rules that may spoil the claims, where the condition ? holds.
  std::string_view changes;
  /// A term that may be far out, while the naive interpreter can still play. Otherwise the given z is.
  std::string_view far_term = "z";
};

std::span<const KnownGame> known_games();
/// Laws that hold for every game, and habits that many have, about these values.
Texts laws_about(ValueKind kind);

}  // namespace gameproof::differential
