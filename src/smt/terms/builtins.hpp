// Applications of functions. Built-ins are computed where their arguments are numbers in their domain.
#pragma once

#include "core/digit_automaton.hpp"
#include "smt/terms/term.hpp"

namespace gameproof::smt {

Term call(TermStore& store, Function function, Terms args, bool is_truth);
Term builtin(Symbol symbol, Terms args);
/// Requires arguments that are not negative.
std::int64_t run_automaton(const DigitAutomaton& automaton, const Terms& numbers);

}  // namespace gameproof::smt
