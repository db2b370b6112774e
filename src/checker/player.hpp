// Perfect play from a given position: by search, or by a proved solution where search cannot reach.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "checker/engines.hpp"

namespace gameproof::checker {

/// A move in one of several heaps; `heap` is 0 in a game that does not split.
struct Play {
  std::size_t heap = 0;
  Option option;
};

/// One position, or the heaps of a game that splits.
using Board = std::vector<Values>;
Board after(Board board, const Play& play);

struct Answer {
  bool wins = false;
  std::vector<Play> winning_moves;
  bool has_more_moves = false;   // More win than are listed, or a limit stopped the listing.
  std::optional<ClaimId> basis;  // The proved solution that was used; empty for search.
  bool is_discovered = false;    // The basis is not one of the file's claims.
};

/// Each call has the options' time limit, and throws LimitReached if that or the memory does not suffice.
class Player {
 public:
  /// Throws RuleFault if the rules are no game.
  Player(Module& module, GameId game, const CheckOptions& options);
  ~Player();

  evaluator::Evaluator& evaluator();
  /// Throws UsageError, with the rule that it breaks, unless this is a position.
  void require_position(const Values& position);

  Answer solve(const Board& board, std::size_t most_moves);
  /// A winning move if there is one, otherwise any; empty once the game is over.
  std::optional<Play> best_play(const Board& board);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace gameproof::checker
