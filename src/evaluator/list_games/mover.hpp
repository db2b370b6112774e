// The rules of a list game as code. It takes a position as a packed row, and gives its options as such rows.
#pragma once

#include "evaluator/compiled/endings.hpp"
#include "evaluator/list_games/plan.hpp"
#include "evaluator/storage/row_table.hpp"

namespace gameproof::evaluator {

/// A stack of packed positions: each coordinate in turn, and a list as its length and its members.
class PackedOptions {
 public:
  struct Option {
    std::size_t first;
    std::uint32_t length;
    std::uint32_t hash;
    std::uint32_t weight;  // Smaller options are tried first.
    Value value = unknown_value;
    Word gain = 0;
  };

  RowTable::Key key(const Option& option) const { return {{rows_.data() + option.first, option.length}, option.hash}; }
  /// Where the next row, of at most so many numbers, is to be packed.
  char* begin_row(std::size_t numbers);
  void end_row(const char* end, std::uint32_t weight);
  std::size_t row_bytes() const { return used_; }
  /// Back to so many options and row_bytes().
  void shrink(std::size_t count, std::size_t row_bytes);
  std::size_t bytes() const { return rows_.capacity() + all.capacity() * sizeof(Option); }

  std::vector<Option> all;

 private:
  std::vector<char> rows_;
  std::size_t used_ = 0;
};

class ListMover {
 public:
  /// Requires a game that does not split heaps.
  ListMover(Compiler& compiler, const Memo& memo);

  /// Whether each parameter of each move has a step.
  bool is_complete() const { return is_complete_; }
  /// These two append to `options`, and are false if the code gets stuck. The first appends the position itself.
  bool pack_position(Arguments position, PackedOptions& options);
  bool list_options(std::string_view position, PackedOptions& options);
  /// Of the position that was listed last, which must have no option. Empty if the code gets stuck.
  std::optional<Outcome> final_outcome();

 private:
  void run_from(const Step* step);
  bool passes(const Step& step) { return all_hold(step.tests, slots_.data(), machine_); }
  void try_value(const Step& step, Word mark);
  void run_segment(const Step& step);
  void run_portion(const Step& step);
  void emit();
  void pack_coordinates(Word* coordinates);

  Interpreter& interpreter_;
  const std::vector<Variable>& variables_;
  const std::vector<std::size_t>& sorted_;
  ListCompiler compiler_;
  Arena& arena_;
  Operand goes_on_;
  Endings endings_;
  std::vector<Plan> plans_;
  bool is_complete_ = true;

  // The call in hand.
  Machine machine_;
  Frame slots_ = {};
  const Plan* plan_ = nullptr;
  PackedOptions* options_ = nullptr;
  std::size_t most_options_ = 0;
};

}  // namespace gameproof::evaluator
