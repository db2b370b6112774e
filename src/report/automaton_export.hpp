// Automata in the formats of other tools.
#pragma once

#include <string>

#include "core/digit_automaton.hpp"

namespace gameproof::report {

/// For Graphviz. An automaton for a set has double circles where it accepts; one for values shows `state/value`.
std::string graphviz_text(const DigitAutomaton& automaton, bool has_values);

/// For Walnut's `Automata Library` or, if it has values, its `Word Automata Library`.
std::string walnut_text(const DigitAutomaton& automaton, bool has_values);

}  // namespace gameproof::report
