// What is listed for a user: the positions of a game by size, and the winning moves among several heaps.
#pragma once

#include <functional>

#include "evaluator/plain/interpreter.hpp"

namespace gameproof::evaluator {

/// Those whose magnitude() is at most `size`, in the order of comes_before().
void visit_positions(Interpreter& interpreter, GameId game, const Integer& size,
                     const std::function<void(const Values&)>& visit);

/// Visits a heap's place and a winning move in it, for at most `most` moves: heap by heap, in the order of the rules.
void visit_winning_moves(Interpreter& interpreter, GameId game, const std::vector<Values>& heaps, std::size_t most,
                         const std::function<void(std::size_t, const Option&)>& visit);

}  // namespace gameproof::evaluator
