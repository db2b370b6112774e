// Perfect play from a given position: by search, or by a proved solution where search cannot reach.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "checker/engines.hpp"
#include "checker/player_board.hpp"
#include "checker/player_remoteness.hpp"

namespace gameproof::checker {

/// The outcome or the score of a board, and the moves that attain it.
struct Answer {
  Integer value;                 // For the player to move.
  std::vector<Play> moves;       // By outcome they win, or keep a draw; a loss has none.
  bool has_more_moves = false;   // There are more than are listed, or a limit stopped the listing.
  std::optional<ClaimId> basis;  // The proved solution that was used; empty for search.
  bool is_discovered = false;    // The basis is not one of the file's claims.

  /// Requires an answer about the outcome.
  Outcome outcome() const { return static_cast<Outcome>(value.small()); }
  /// A proved solution gives the value, but no move was found that attains it.
  bool lacks_move() const { return moves.empty() && has_more_moves; }
};

/// How a game has ended.
struct End {
  Outcome outcome = Outcome::Loss;    // For the player who would move.
  std::optional<std::size_t> ending;  // In Game::endings; empty if there is just no move.
};

/// What the options' time limit holds for: each call to a player, or all of them with its construction.
enum class Timing : std::uint8_t { EachCall, InAll };

/// A call throws LimitReached if the time or the memory does not suffice.
class Player {
 public:
  /// Requires a game without open givens. Throws RuleFault if the rules are no game.
  Player(Module& module, GameId game, const CheckOptions& options, Timing timing = Timing::EachCall);
  ~Player();

  evaluator::Evaluator& evaluator();
  Engines& engines();
  /// About outcomes, or scores.
  Lessons& lessons(ValueKind kind);
  /// The time limit is this from now on.
  void restart_clock(double seconds);
  /// The limits of a call that starts now, and gets this share of its time.
  Budget budget(double share = 1) const;
  /// Throws UsageError, with the rule that it breaks, unless each heap is a position.
  void require_position(const Board& board);

  const Game& game() const;
  /// Whether the board has a score: the game has `scores`, ends, and has no heaps side by side.
  bool has_score(const Board& board) const;
  /// Empty while there is a move.
  std::optional<End> end_at(const Board& board);
  /// The first legal moves. Equal heaps count as one.
  std::vector<Play> first_plays(const Board& board, std::size_t most);
  /// The terms of the game's `decreases` at a position, up to the first that is undefined.
  Values hinted_measure(const Values& position);

  Answer solve(const Board& board, std::size_t most_moves);
  /// Requires has_score().
  Answer score(const Board& board, std::size_t most_moves);
  /// The two halves of solve() or score(), each within a share of the time, so that the two can take turns. The second
  /// requires that the first has just failed on this board.
  std::optional<Answer> answer_quickly(ValueKind kind, const Board& board, std::size_t most_moves, double share);
  Answer answer_at_length(ValueKind kind, const Board& board, std::size_t most_moves, double share);
  /// The name of a claim of the file that would give the values of this kind, and has not been proved.
  std::optional<std::string> unproved_solution(ValueKind kind) const;
  /// Empty where it is out of reach. Requires a board that has a move and this outcome, which is no draw.
  std::optional<Pace> pace(const Board& board, Outcome outcome, Patience patience);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace gameproof::checker
