// What is listed for a user: the positions of a game by size, a position's options, and its best moves.
#pragma once

#include <functional>

#include "evaluator/plain/interpreter.hpp"

namespace gameproof::evaluator {

/// Those whose magnitude() is at most `size`, in the order of comes_before().
void visit_positions(Interpreter& interpreter, GameId game, const Integer& size,
                     const std::function<void(const Values&)>& visit);

/// Which options are listed: one for each target and score, or one for each move that gives them.
enum class Pick : std::uint8_t { Targets, Moves };
/// In the order of the rules.
std::vector<Option> list_options(Interpreter& interpreter, GameId game, const Values& position, std::size_t most,
                                 Pick pick);

/// As Evaluator::best_moves(). `beside` are the coordinates of other heaps, which count towards each value.
MoveList list_best_moves(Interpreter& interpreter, GameId game, ValueKind kind, const Values& position,
                         std::size_t most, const Values& beside = {});

/// Visits a heap's place and a best move in it, for at most `most` moves: heap by heap, in the order of the rules.
void visit_best_moves(Interpreter& interpreter, GameId game, ValueKind kind, const std::vector<Values>& heaps,
                      std::size_t most, const std::function<void(std::size_t, const Option&)>& visit);

}  // namespace gameproof::evaluator
