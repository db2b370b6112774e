// How the evaluator treats each operator, and the meaning of the strict ones on integers of any size. Truth is 0 or 1.
#pragma once

#include <optional>
#include <span>

#include "core/budget.hpp"
#include "core/digit_automaton.hpp"
#include "core/expr.hpp"
#include "core/list.hpp"

namespace gameproof::evaluator {

using Arguments = std::span<const Integer>;
inline Values to_values(Arguments args) { return {args.begin(), args.end()}; }

/// The walker, the analysis and the compiler each have one way for each role.
enum class Role : std::uint8_t {
  Literal,
  Variable,
  Call,
  Strict,        // Its value depends on the values of all its arguments, and on nothing else.
  ListFunction,  // The same, with a list among the arguments or as the value.
  Set,
  Connective,
  Choice,
  Quantifier,
  Fold,
  Target,
  Query,
};

/// Where a strict operator is defined: its arguments in first .. end - 1 must be at least `least`.
struct Requirement {
  bool applies_to(std::size_t place) const { return first <= place && place < end; }

  std::size_t first = 0;
  std::size_t end = 0;
  int least = 0;
  const char* text = "";
};

/// Throws InternalFault for an operator that lowering removes.
Role role_of(Op op);
Requirement requirement_of(Op op);

/// For a switch over the strict operators, which must name all the others too.
// clang-format off
#define GAMEPROOF_NOT_STRICT                                                                                      \
  Op::Number: case Op::Truth: case Op::Variable: case Op::Call: case Op::InSet: case Op::And: case Op::Or:        \
  case Op::Implies: case Op::If: case Op::Let: case Op::Forall: case Op::Exists: case Op::Count: case Op::Sum:    \
  case Op::Tuple: case Op::Heaps: case GAMEPROOF_VALUE_QUERIES:                case Op::Position: case Op::Legal: \
  case Op::Irrational: case GAMEPROOF_LIST_OPERATORS
// clang-format on

/// Of a strict operator. Empty where it is undefined. Spends work by the size of the operands.
std::optional<Integer> apply(Op op, Arguments args, Budget& budget);
/// Requires arguments that are not negative.
Integer run_automaton(const DigitAutomaton& automaton, Arguments args, Budget& budget);

inline bool is_literal(const ExprPtr& expr) { return expr->op == Op::Number || expr->op == Op::Truth; }
inline Integer truth(bool value) { return value ? 1 : 0; }
/// The machine words that a number takes; for a list, one for each member and one more.
inline Work words(const Integer& n) {
  if (n.is_small()) return 1;
  return 1 + (n.is_list() ? List::unboxed(n).length() : n.bit_length() / 64);
}
/// What one pass over a number of thousands of digits adds to the cost of a step, fresh memory included.
inline Work surcharge(const Integer& n) {
  constexpr Work longest_free = 128;
  return n.is_small() || words(n) <= longest_free ? 0 : 2 * words(n);
}
inline Work surcharge(Arguments values) {
  Work total = 0;
  for (const Integer& value : values) total += surcharge(value);
  return total;
}

}  // namespace gameproof::evaluator
