// Answers many boards of one game, each with one move. What one board has cost, a table or a proof, serves the rest.
#pragma once

#include <functional>
#include <memory>

#include "checker/player_analysis.hpp"

namespace gameproof::checker {

class BulkPlayer {
 public:
  /// As for a Player. The time limit holds for each board. `before_delay` is called before work that may take long.
  BulkPlayer(Module& module, GameId game, const CheckOptions& options, std::function<void()> before_delay);
  ~BulkPlayer();

  /// As analyse() gives it, but with at most one move for each answer, which may lack its parameters. After a board
  /// has met a limit, those that are no smaller get only a brief try, and the others less time.
  Analysis answer(const Board& board);

 private:
  class State;
  std::unique_ptr<State> state_;
};

/// Whether it lacks no value and no move, and a win with endless play has a move that brings the end nearer.
bool is_whole(const Game& game, const Analysis& analysis);

}  // namespace gameproof::checker
