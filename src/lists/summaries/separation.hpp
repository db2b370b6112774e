// Only the automata know `xor`, and they cannot multiply or divide by a variable. These restate a step that has both,
// so that one prover can settle it.
#pragma once

#include "lists/terms/terms.hpp"

namespace gameproof::lists {

/// Whether some operand of a `xor` is beyond the automata.
bool has_nonlinear_xor(const ExprPtr& formula);

/// Such operands give way to new variables. What holds of all their values holds of the operands.
ExprPtr with_operands_generalised(Terms& terms, const ExprPtr& formula);

/// An equivalent formula in which equal operands cancel, and `a xor t == b` is solved for such an operand `t`.
ExprPtr with_operands_isolated(Terms& terms, const ExprPtr& formula);

}  // namespace gameproof::lists
