// Heaps side by side in misère play, where no value of a single heap tells how it plays among others.
//
// So the search goes over whole boards. A board is a sorted multiset of heaps, without those that have no move, and the
// empty board wins. Each heap's options are listed once, and only as far as they are asked for.
#pragma once

#include <deque>

#include "evaluator/plain/moves.hpp"
#include "evaluator/storage/row_table.hpp"

namespace gameproof::evaluator {

class MisereSums {
 public:
  MisereSums(Interpreter& interpreter, GameId game);

  /// The coordinates of any number of positions in a row. Reports the faults that search() would for each of them.
  bool wins(Arguments coordinates);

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
  };

  HeapId id_of(Arguments position);
  bool has_option(HeapId id, std::size_t option);
  void list_more(HeapId id);
  void add_heap(Board& board, HeapId id);
  RowTable::Entry entry_of(const Board& board);
  bool find_option(Frame& frame, Board& target);
  bool solve(Board root);

  Interpreter& interpreter_;
  GameId game_;
  std::size_t width_;
  TupleIndex heap_index_;
  std::deque<Heap> heaps_;
  std::size_t option_bytes_ = 0;
  RowTable boards_;
  std::string packed_;
};

}  // namespace gameproof::evaluator
