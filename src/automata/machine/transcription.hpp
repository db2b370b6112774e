// An automaton written out edge by edge, for readers and for other tools.
#pragma once

#include <optional>

#include "automata/machine/algebra.hpp"

namespace gameproof::automata {

/// It reads the tracks below `width`, and lacks the state from which every word gives 0. Empty if it has more than
/// `most_states` states, or very many edges.
std::optional<DigitAutomaton> transcribed(const Dfa& dfa, std::size_t width, std::size_t most_states, Algebra& algebra);

/// What another tool needs in order to compute in a numeration.
struct WrittenNumeration {
  DigitAutomaton numerals;  // The words that are numbers.
  DigitAutomaton adder;     // x, y and x + y.
};
/// Requires a recurrence.
WrittenNumeration transcribed(Numeration numeration, Budget& budget);

}  // namespace gameproof::automata
