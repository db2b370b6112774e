// Outcomes and remotenesses where play may go on for ever.
//
// Positions are explored in rounds of growing size, and after each round retrograde analysis settles what it can. All
// that is settled goes into the memo. The positions no larger than those asked about are finitely many, so they are
// explored for as long as the budget lasts. Beyond them play may climb for ever, and gets the walker's allowance.
#pragma once

#include "evaluator/plain/interpreter.hpp"

namespace gameproof::evaluator {

/// The values of some positions in a row, and why the first that is unknown is so.
struct Explored {
  std::vector<Value> values;
  std::string reason;
};
Explored explore(Interpreter& interpreter, Memo& memo, Arguments positions);

/// Throws LimitReached if the position stays undecided.
Value value_by_exploration(Interpreter& interpreter, Memo& memo, Arguments position);

}  // namespace gameproof::evaluator
