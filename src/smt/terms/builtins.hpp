// Applications of functions. Built-ins are computed where their arguments are numbers in their domain.
#pragma once

#include "core/digit_automaton.hpp"
#include "core/operators.hpp"
#include "smt/terms/term.hpp"

namespace gameproof::smt {

struct SymbolNames {
  std::string_view in_scripts;
  Op op;  // The operator that prints it.
};
SymbolNames names_of(Symbol symbol);
inline bool has_base(Symbol symbol) { return operator_of(names_of(symbol).op).base != Base::None; }
inline bool is_bitwise(Symbol symbol) {
  return symbol == Symbol::Xor || symbol == Symbol::BitAnd || symbol == Symbol::BitOr;
}

Term call(TermStore& store, Function function, Terms args, bool is_truth);
Term builtin(Symbol symbol, Terms args);
/// Requires arguments that are not negative.
std::int64_t run_automaton(const DigitAutomaton& automaton, const Terms& numbers);

}  // namespace gameproof::smt
