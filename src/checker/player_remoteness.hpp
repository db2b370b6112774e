// The quickest win and the longest defence from a board whose outcome is known.
#pragma once

#include <cstdint>
#include <map>
#include <optional>

#include "checker/player_board.hpp"
#include "checker/player_lessons.hpp"

namespace gameproof::checker {

/// A board's remoteness, and a move that attains it.
struct Pace {
  Integer remoteness;
  Play play;
};

/// How much work a remoteness is worth: a few milliseconds, or a few seconds.
enum class Patience : std::uint8_t { Brief, Full };

/// Searches for a remoteness, or reads it from a claim that states it. Only with endless play, where no
/// other line is sure to end, does it try to discover one.
class Pacer {
 public:
  Pacer(Engines& engines, Scheduler& scheduler, GameId game)
      : engines_(engines), game_(game), lessons_(engines, scheduler, game, ValueKind::Remoteness) {}

  /// Empty where it is out of reach. Once full patience has failed, all calls are brief until one succeeds.
  /// Requires a board that has a move and this outcome, which is no draw.
  std::optional<Pace> find(const Board& board, Outcome outcome, Patience patience, Budget& budget);

 private:
  std::optional<Pace> from_facts(const Board& board, Outcome outcome, Budget& budget);
  std::optional<Pace> from_discovery(const Board& board, Outcome outcome, Budget& budget);
  std::optional<Pace> search(const Stage& stage, const Board& board, Budget& budget);
  std::optional<Pace> search_winning_lines(const Stage& stage, const Board& board, Outcome outcome, Budget& budget);
  Pace follow_winning_lines(const Values& root, Outcome outcome, Budget& budget);

  Engines& engines_;
  GameId game_;
  Lessons lessons_;
  std::map<Values, Pace> known_;  // What follow_winning_lines() has found.
  bool has_failed_ = false;
};

}  // namespace gameproof::checker
