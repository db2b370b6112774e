// The error for play that goes round in a game that does not allow it.
#pragma once

#include "evaluator/plain/interpreter.hpp"

namespace gameproof::evaluator {

/// Throws RuleFault. `cycle` holds keys of the memo, each with a move to the next, and the last with one to the first.
[[noreturn]] void refuse_cycle(Interpreter& interpreter, const Memo& memo, std::vector<Values> cycle);

}  // namespace gameproof::evaluator
