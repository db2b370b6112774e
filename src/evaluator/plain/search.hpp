// Depth-first search of the game tree, with a memo and a stack of its own. It tries the smallest option first.
#pragma once

#include "evaluator/plain/interpreter.hpp"

namespace gameproof::evaluator {

/// Stops at a losing option only in a well-formed game. In any other it values every position below this one, so that
/// it meets each cycle and undefined rule there, and throws RuleFault. Endless play is left to exploration.hpp.
Value search(Interpreter& interpreter, Memo& memo, Arguments position);
/// Sets Memo::exchanged, in Mode::Fast and as soon as the game is known to be well-formed. Not during a search.
void look_for_exchanges(Interpreter& interpreter, Memo& memo);

}  // namespace gameproof::evaluator
