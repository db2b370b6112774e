// The choice of one move after another: gameproof's side in `play`, and both sides in a line of perfect play.
#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "checker/player.hpp"

namespace gameproof::checker {

/// The boards that have come up in a game with endless play, each with the number of moves before it first did.
using History = std::map<Board, std::size_t>;

/// With endless play, moves to losing positions may lead round in a circle. Only the remoteness guarantees progress;
/// where it is out of reach, the policy takes the winning move that looks nearest to the end.
class Policy {
 public:
  struct Choice {
    Play play;
    bool is_optimal = true;  // False if only the outcome is sure to be kept, and not the remoteness.
    std::optional<Integer> remoteness;
  };

  /// What it plays for. Where play may be endless, the outcome needs the remoteness too.
  enum class Stake : std::uint8_t { Outcome, Remoteness, Score };

  /// The score requires boards that have one.
  Policy(Player& player, Stake stake) : player_(player), stake_(stake) {}

  /// Requires a board that has a move. Throws LimitReached.
  Choice choose(const Board& board, const History& history);

 private:
  std::optional<Pace> pace(const Board& board, Outcome outcome);

  Player& player_;
  Stake stake_;
  std::size_t misses_ = 0;  // Moves in a row without a remoteness.
};

struct Line {
  struct Step {
    Play play;
    Board board;                    // After it.
    std::array<Integer, 2> totals;  // After it: of the player who began, and of the other.
  };
  std::vector<Step> steps;
  std::optional<End> end;                // Either this,
  std::optional<std::string> cut_short;  // or why it stops before the game does.
  std::optional<std::size_t> repeats;    // The number of moves after which its last board first stood.
  bool is_optimal = true;                // Each of its choices is.
  bool has_met_limit = false;
};

/// Up to the end, a repeated board, or a limit of length. The budget's deadline holds for all of it.
Line perfect_line(Player& player, Board board, const Budget& budget);

}  // namespace gameproof::checker
