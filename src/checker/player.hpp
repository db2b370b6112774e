// Perfect play from a given position: by search, or by a proved solution where search cannot reach.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "checker/engines.hpp"
#include "checker/player_board.hpp"

namespace gameproof::checker {

struct Answer {
  bool wins = false;
  std::vector<Play> winning_moves;
  bool has_more_moves = false;   // More win than are listed, or a limit stopped the listing.
  std::optional<ClaimId> basis;  // The proved solution that was used; empty for search.
  bool is_discovered = false;    // The basis is not one of the file's claims.

  /// A proved solution says that the board wins, but no winning move was found.
  bool lacks_move() const { return wins && winning_moves.empty() && has_more_moves; }
};

/// Each call has the options' time limit, and throws LimitReached if that or the memory does not suffice.
class Player {
 public:
  /// Requires a game without open givens. Throws RuleFault if the rules are no game.
  Player(Module& module, GameId game, const CheckOptions& options);
  ~Player();

  evaluator::Evaluator& evaluator();
  /// Throws UsageError, with the rule that it breaks, unless each heap is a position.
  void require_position(const Board& board);

  Answer solve(const Board& board, std::size_t most_moves);
  /// The first legal moves. Equal heaps count as one.
  std::vector<Play> first_plays(const Board& board, std::size_t most);
  /// A winning move if there is one, otherwise any; empty once the game is over.
  std::optional<Play> best_play(const Board& board);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace gameproof::checker
