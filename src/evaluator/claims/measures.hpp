// Holds a `decreases` against the moves of one position, or the calls of one def. Z3 does this for all values at once,
// but never meets a list.
#pragma once

#include "evaluator/plain/moves.hpp"

namespace gameproof::evaluator {

/// These throw RuleFault where the terms do not fall.
void check_measure(Interpreter& interpreter, const Game& game, const Values& position, const Option& option);
void check_measure(Interpreter& interpreter, DefinitionId definition, const Values& arguments);

}  // namespace gameproof::evaluator
