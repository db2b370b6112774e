// Shows that what a move takes grows with its parameter, so that listing the amounts can stop at the end of the box.
#pragma once

#include "evaluator/plain/interpreter.hpp"

namespace gameproof::evaluator::tables {

/// Whether the term never falls as its variables rise within `box`, where it must be defined. False shows nothing.
bool never_falls(Interpreter& interpreter, const ExprPtr& term, const Box& box);

}  // namespace gameproof::evaluator::tables
