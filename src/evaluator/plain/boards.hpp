// Heaps side by side, where no value of a single heap tells how it plays among others: for the outcome in misère play,
// and for the remoteness.
//
// So the search goes over whole boards. A board is a sorted multiset of heaps, without those that have no move. Each
// heap's options are listed once, and only as far as they are asked for.
#pragma once

#include <deque>

#include "evaluator/plain/moves.hpp"
#include "evaluator/storage/row_table.hpp"

namespace gameproof::evaluator {

class Boards {
 public:
  Boards(Interpreter& interpreter, GameId game);

  /// These take the coordinates of any number of positions in a row, and report the faults that search() would for each
  /// of them. The first requires misère play.
  bool wins(Arguments coordinates) { return solve(outcomes_, board_of(coordinates)) != 0; }
  Value standing(Arguments coordinates) { return solve(standings_, board_of(coordinates)); }

 private:
  using HeapId = std::uint32_t;  // In heap_index_.
  using Board = std::vector<HeapId>;

  struct Heap {
    std::vector<HeapId> parts;        // Of the options so far, one after another.
    std::vector<std::uint32_t> ends;  // Of each option in `parts`.
    std::unique_ptr<OptionStream> rest;
    bool is_listed = false;
  };
  /// A board that awaits its value, and the option that is being tried.
  struct Frame {
    RowTable::Entry entry;
    Board board;
    std::size_t place = 0;
    std::size_t option = 0;
    Optimum best{ValueKind::Remoteness};
  };

  HeapId id_of(Arguments position);
  bool has_option(HeapId id, std::size_t option);
  void list_more(HeapId id);
  void add_heap(Board& board, HeapId id);
  Board board_of(Arguments coordinates);
  RowTable::Entry entry_of(RowTable& known, const Board& board);
  bool find_option(Frame& frame, Board& target);
  Value solve(RowTable& known, Board root);
  std::size_t bytes() const { return heap_index_.bytes() + option_bytes_ + outcomes_.bytes() + standings_.bytes(); }

  Interpreter& interpreter_;
  GameId game_;
  std::size_t width_;
  TupleIndex heap_index_;
  std::deque<Heap> heaps_;
  std::size_t option_bytes_ = 0;
  Value at_end_;  // The empty board's outcome, which is its standing too.
  RowTable outcomes_;
  RowTable standings_;
  std::string packed_;
};

}  // namespace gameproof::evaluator
