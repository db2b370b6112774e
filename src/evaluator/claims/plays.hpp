// The play at a position, in words: "5 wins: halve to 3". A game's givens are no part of what is shown.
#pragma once

#include "evaluator/plain/moves.hpp"
#include "evaluator/position_text.hpp"

namespace gameproof::evaluator {

/// "take(2)". The lists that a pattern matches are left out.
std::string describe_choice(const Game& game, const Option& option);
/// For any number of heaps: "4 & 1", or "[]" for none.
std::string describe_parts(const Game& game, const std::vector<Values>& parts);

/// Lines that show why a game query has its value. `coordinates` are the values of its first argument's arguments.
std::vector<std::string> describe_play(Interpreter& interpreter, const Expr& query, const Values& coordinates);

}  // namespace gameproof::evaluator
