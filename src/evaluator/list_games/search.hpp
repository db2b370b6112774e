// Depth-first search of a list game with compiled rules, over packed positions.
//
// It lists all options of a position at once, and looks them all up before it enters any: one that is known to lose
// settles the position, and the lookups overlap in the cache. It reports no fault, but leaves those to the reference.
#pragma once

#include "evaluator/list_games/mover.hpp"

namespace gameproof::evaluator {

class ListSearch {
 public:
  ListSearch(Compiler& compiler, Memo& memo) : compiler_(compiler), interpreter_(compiler.interpreter()), memo_(memo) {}

  /// As search() gives it. Empty if the code gets stuck, or play runs in a cycle or may never end.
  std::optional<Value> value(Arguments position);

 private:
  /// A position that awaits its value. Its options are on top of the stack when it is.
  struct Visit {
    RowTable::Entry entry;
    std::size_t first_option;
    std::size_t first_byte;
    std::size_t next_option;
  };
  struct Unwinder;

  bool open(RowTable::Entry entry);
  void close(Value value);
  Value value_from(std::span<const PackedOptions::Option> options);
  bool step();

  Compiler& compiler_;
  Interpreter& interpreter_;
  Memo& memo_;
  std::optional<ListMover> mover_;
  bool is_well_formed_ = false;  // When the mover was made.
  bool cuts_off_ = false;
  RowTable table_;
  PackedOptions options_;
  std::vector<Visit> visits_;
  Mex mex_;
};

}  // namespace gameproof::evaluator
