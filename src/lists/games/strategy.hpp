// Shows that there is a good move.
#pragma once

#include "lists/games/selectors.hpp"

namespace gameproof::lists {

struct Reach {
  Exprs position;  // Variables.
  ExprPtr premise;
  Goal goal;
  /// Whether it is enough, as for a winner in misère play, that there is no move that misses the goal.
  bool may_be_stuck = false;
};

/// Where the list can be cut so that the selection holds, some move there is good.
struct Pick {
  Cut cut;
  Selectors selectors;
  Selection selection;
  Exprs guesses;  // Each is the `choice` of a GuessedMove.
};

struct Strategy {
  Exprs guesses;  // For the moves that need no cut, which are tried first.
  std::vector<Pick> picks;
};

/// A part of an induction along moves, under a heading. A failure says which part it is in.
Argument show_part(Session& session, const std::string& aim, const std::function<Argument()>& show);

/// Shows that wherever the premise holds, some move reaches the goal. Throws NoProof.
Argument show_good_move(Session& session, const GameRules& game, const Reach& reach);
/// The choices that such a proof makes.
Strategy find_strategy(Session& session, const GameRules& game, const Reach& reach);

/// Shows that wherever the premise holds, every move does. Throws NoProof.
Argument show_all_moves(Session& session, const GameRules& game, const Reach& reach);

/// Shows that wherever the premise holds, every move can be made again with the same parameters, and then reaches the
/// goal. Throws NoProof.
Argument show_repeated_moves(Session& session, const GameRules& game, const Reach& reach);

}  // namespace gameproof::lists
