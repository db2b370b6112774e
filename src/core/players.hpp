// What engines and reports share about the player to move, and about outcomes in words.
#pragma once

#include <cstddef>
#include <string_view>

#include "core/module.hpp"

namespace gameproof {

/// The slot of the first coordinate that the user lists: after the givens, and after `mover`.
inline std::size_t first_coordinate(const Game& game) { return game.givens.size() + (game.players.empty() ? 0 : 1); }

/// "wins", "loses" or "draws".
constexpr std::string_view verb_of(Outcome outcome) {
  if (outcome == Outcome::Draw) return "draws";
  return outcome == Outcome::Win ? "wins" : "loses";
}

/// "win", "lose" or "draw", as JSON and CSV have it.
constexpr std::string_view word_of(Outcome outcome) {
  if (outcome == Outcome::Draw) return "draw";
  return outcome == Outcome::Win ? "win" : "lose";
}

}  // namespace gameproof
