// Settles the outcomes along a row, 64 cells at a time, once the moves that lead far back have been accounted for.
//
// Within a word the lowest cell still open loses, and closes every cell that can move to it. Each finished word is
// then shifted forward by each offset into a ring of marks, from which later words start.
#pragma once

#include <vector>

#include "evaluator/tables/fast_table.hpp"

namespace gameproof::evaluator::tables {

class RowOutcomes {
 public:
  /// For stretches of at most `most_words` words.
  RowOutcomes(Job& job, std::size_t most_words);

  /// Moves along the row: one of the offsets, and then the period, if it is not 0, any number of times.
  void add_moves(const Condition& guard, const std::vector<std::uint64_t>& offsets, std::uint64_t period);

  void start_row();
  /// Stretches follow one another, and all but the last of a row fill their words. `bits` comes with the cells that
  /// have a losing option through other moves, and leaves with the cells that lose. Adds the positions to the table.
  Work settle(const Stretch& stretch, std::uint64_t first_cell, Bits* bits);

 private:
  struct Moves {
    Condition guard;
    Bits near = 0;                   // Bit i is set if i can be subtracted.
    Bits reaching = 0;               // The places from which near moves matter to later words.
    std::vector<std::uint64_t> far;  // The offsets from 64 on.
    std::uint64_t period = 0;
    std::vector<Bits> ring;     // Marks for the coming words. Its size is a power of two.
    std::vector<Bits> allowed;  // Where, in this stretch, these moves may be made.
  };

  bool open_cells(const Stretch& stretch, std::uint64_t first_cell, Bits* bits);
  Work settle_words(std::size_t words, Bits* bits);
  void settle_single_steps(std::size_t words, Bits* bits);
  Bits losing_cells(Bits open, std::size_t word) const;
  Work mark_ahead(Moves& moves, Bits losing) const;

  Job& job_;
  Condition can_lose_;  // In misère play, a position without a move cannot; nor can one at a won ending.
  std::vector<Moves> moves_;
  std::vector<Bits> goes_on_;
  std::vector<Bits> mask_;
  std::uint64_t word_in_row_ = 0;
};

}  // namespace gameproof::evaluator::tables
