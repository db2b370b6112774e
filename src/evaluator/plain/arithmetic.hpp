// The meaning of the operators that guard nothing, on integers of any size. Truth is 0 or 1.
#pragma once

#include <optional>
#include <span>
#include <string>

#include "core/budget.hpp"
#include "core/digit_automaton.hpp"
#include "core/expr.hpp"

namespace gameproof::evaluator {

using Arguments = std::span<const Integer>;

/// Whether apply() knows the operator: its value depends on the values of all its arguments, and on nothing else.
bool is_strict(Op op);
/// What the arguments fail to meet, such as "the divisor must be positive"; null where the operator is defined.
const char* unmet_requirement(Op op, Arguments args);
/// Empty where it is undefined. Spends work by the size of the operands.
std::optional<Integer> apply(Op op, Arguments args, Budget& budget);
/// Requires arguments that are not negative.
Integer run_automaton(const DigitAutomaton& automaton, Arguments args, Budget& budget);

inline Integer truth(bool value) { return value ? 1 : 0; }
/// The machine words that a number takes.
inline Work words(const Integer& n) { return n.is_small() ? 1 : n.bit_length() / 64 + 1; }

}  // namespace gameproof::evaluator
