// Automata in the formats of other tools.
#pragma once

#include <string>

#include "core/budget.hpp"
#include "core/digit_automaton.hpp"
#include "report/files.hpp"

namespace gameproof::report {

/// For Graphviz. An automaton for a set has double circles where it accepts; one for values shows `state/value`.
std::string graphviz_text(const DigitAutomaton& automaton, bool has_values);

/// For Walnut's `Automata Library` or, if it has values, its `Word Automata Library`.
std::string walnut_text(const DigitAutomaton& automaton, bool has_values);

/// "msd_2", "msd_fib", or for a numeration that Walnut lacks a name such as "msd_p2q1".
std::string walnut_name(Numeration numeration);
bool is_built_into_walnut(Numeration numeration);
/// The files that teach Walnut this numeration, for its `Custom Bases`, by name. None if it is built in.
Texts walnut_base_files(Numeration numeration, Budget& budget);

}  // namespace gameproof::report
