// Finds one best move at each of many boards. No method suits every game, so the one that has been cheapest goes first.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include "checker/player_almanac.hpp"
#include "checker/player_habits.hpp"
#include "evaluator/option_scanner.hpp"

namespace gameproof::checker {

/// A move is wanted that attains the board's outcome or score, that wins in its remoteness, or that leaves heaps of a
/// Grundy value.
struct Quest {
  const Board& board;
  ValueKind kind = ValueKind::Outcome;
  Integer value;
  Integer grundy_before;  // Only for a Grundy value: that of the board, which is one heap.
};

class Spotter {
 public:
  /// The automata are asked within `whole`, since what they build first serves all later boards.
  Spotter(Almanac& almanac, Budget& whole);

  /// The move may lack its parameters. Empty if none was found within the budget.
  std::optional<Play> find(const Quest& quest, Budget& budget);
  /// Whether the board is seen to have a move. Throws LimitReached.
  bool has_move(const Board& board, Budget& budget);

 private:
  enum class Means : std::uint8_t { Scan, Automata, Habits, Search };

  /// Of late: both are halved now and then, so that each means gets another chance.
  struct Record {
    Means means = Means::Scan;
    double work = 0;
    double finds = 0;
    bool is_new = true;
  };

  Limited<std::optional<Play>> try_means(Record& record, const Quest& quest, Work work, Budget& budget);
  std::optional<Play> find_by(Means means, const Quest& quest, Budget& budget);
  std::optional<Play> by_scan(const Quest& quest, Budget& budget);
  std::optional<Play> by_automata(const Quest& quest);
  std::optional<Play> by_habits(const Quest& quest, Budget& budget);
  std::optional<Play> by_search(const Quest& quest, Budget& budget);
  bool is_met(const Quest& quest, const Values& row, const Integer& gain, Budget& budget);

  Almanac& almanac_;
  Budget& whole_;
  evaluator::OptionScanner scanner_;
  Habits habits_;
  std::array<Record, 4> records_ = {{{Means::Scan}, {Means::Automata}, {Means::Habits}, {Means::Search}}};
  std::size_t quests_ = 0;
  bool have_automata_failed_ = false;
  Values row_;
};

}  // namespace gameproof::checker
