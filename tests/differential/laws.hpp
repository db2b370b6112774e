// Patterns for claims that are true, or look true.
#pragma once

#include <span>
#include <string_view>

#include "differential/grammar.hpp"

namespace gameproof::differential {

/// Laws of the operators, and some well-known slips.
std::span<const Pattern> arithmetic_laws();

/// Laws that hold for every game, and habits that many games have. ~ stands for the game, P for the position (n, ...),
/// Q for a second position with the variables D, and R for the coordinates after n, each with its comma.
std::span<const Pattern> game_laws();

/// Laws of the operators on lists, and slips: many hold only for short lists, or are undefined for some.
std::span<const Pattern> list_laws();
/// A def `t` of the list h that recurses on its tail, then `|` and a law of it.
std::span<const Pattern> recursive_list_laws();
/// As game_laws(), for the position (h, ...).
std::span<const Pattern> list_game_laws();
/// About heaps of the nearest game, in the lists h and u and the heaps n and w. Many hold only in normal play.
std::span<const Pattern> heap_laws();

/// Formulas in n that are defined for n >= 1, and not at 0.
std::span<const std::string_view> partial_formulas();

}  // namespace gameproof::differential
