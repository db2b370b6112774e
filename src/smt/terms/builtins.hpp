// Applications of functions. Built-ins are computed where their arguments are numbers in their domain.
#pragma once

#include "core/digit_automaton.hpp"
#include "core/operators.hpp"
#include "smt/terms/term.hpp"

namespace gameproof::smt {

struct SymbolFacts {
  std::string_view name;  // In scripts.
  Op op;                  // The operator that prints it.
  /// From the first and the last argument, which are not negative unless `takes_negatives`. Nothing outside the domain.
  std::optional<Integer> (*compute)(const Integer& first, const Integer& last) = nullptr;
  bool takes_negatives = false;
};
SymbolFacts facts_of(Symbol symbol);
inline bool has_base(Symbol symbol) { return operator_of(facts_of(symbol).op).base != Base::None; }
inline bool is_bitwise(Symbol symbol) {
  return symbol == Symbol::Xor || symbol == Symbol::BitAnd || symbol == Symbol::BitOr;
}

Term call(TermStore& store, Function function, Terms args, bool is_truth);
Term builtin(Symbol symbol, Terms args);
/// Requires arguments that are not negative.
std::int64_t run_automaton(const DigitAutomaton& automaton, const Terms& numbers);

}  // namespace gameproof::smt
