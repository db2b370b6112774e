// Pictures of a game: its outcomes, its Grundy values, scores or lengths of play, and an automaton that knows its
// losers.
#pragma once

#include <optional>
#include <vector>

#include "core/budget.hpp"
#include "core/module.hpp"
#include "core/shown_automaton.hpp"
#include "report/pages/page.hpp"

namespace gameproof::report {

/// From the evaluator's values; a game with open givens is shown at a few small settings.
/// A table that takes more than a fixed amount of work, or is empty, gives no picture.
std::vector<Picture> game_pictures(const Module& module, GameId id, const Run* run);

/// These two are empty if the automaton is too large to be read as a drawing.
std::optional<Picture> automaton_picture(const DigitAutomaton& automaton, const Game& game);
std::optional<Picture> automaton_picture(const ShownAutomaton& shown);

}  // namespace gameproof::report
