// Guesses a game's solution from a table. Nothing here is trusted: a guess means nothing until it is proved.
#pragma once

#include <optional>

#include "core/digit_automaton.hpp"
#include "discovery/sample.hpp"

namespace gameproof::discovery {

/// Expressions over the sample's variables that give every position its label, the shortest first: formulas for the
/// losing positions, or terms for values. Each is far smaller than the data, unless the game is finite.
Exprs guess_expressions(const Sample& sample, Budget& budget);

/// Whether an earlier guess gives every position of this sample its label. Empty if it cannot be evaluated here, as a
/// call of a learnt automaton cannot. It takes one pass, so it suits tables that are too large to guess from.
std::optional<bool> fits(const Expr& guess, const Sample& sample, Budget& budget);

/// An automaton that gives every position its label, and 0 elsewhere; empty if the table supports no small one.
/// Requires that a recurrence has q >= 1.
std::optional<DigitAutomaton> learn_automaton(const Sample& sample, Numeration numeration, Budget& budget);
/// Whether they are written alike, as two that are learnt are if they accept the same.
bool same(const DigitAutomaton& one, const DigitAutomaton& other);

}  // namespace gameproof::discovery
