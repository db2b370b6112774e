// The options of a whole block of a Grid at once, each as a step: the distance to the cell that it lies in.
//
// A parameter with few values is unrolled into as many moves. One that subtracts a constant then has the same step in
// every lane, and its column is kept from block to block.
#pragma once

#include <limits>

#include "evaluator/compiled/mover.hpp"
#include "evaluator/fast/grid.hpp"

namespace gameproof::evaluator {

/// The least and the greatest of some cells.
struct CellRange {
  void add(std::uint64_t cell) {
    low = std::min(low, cell);
    high = std::max(high, cell);
  }

  std::uint64_t low = std::numeric_limits<std::uint64_t>::max();
  std::uint64_t high = 0;
};

class StepLister {
 public:
  static constexpr Word no_move = std::numeric_limits<Word>::min();
  static constexpr Word outside = no_move + 1;  // The option is a position beyond the box.

  /// One way to move, in one layer.
  struct Steps {
    Column steps;
    Column gains;
    std::optional<Word> same_step;  // That all of the column holds.
    bool has_same_gain = false;
  };
  struct Layer {
    Column is_position;
    std::vector<Steps> ways;
  };

  StepLister(Compiler& compiler, GameId game, const Grid& grid);

  /// False if the rules do not allow it, or the code gets stuck. `reach` takes in the cells of all options.
  bool list(const GridBlock& block, CellRange& reach);
  const std::vector<Layer>& layers() const { return layers_; }
  /// Whether each cell of the block that was listed is known to have an option, and none outside the box.
  bool is_interior() const { return is_interior_; }
  /// The first whose parameters could not be unrolled.
  std::optional<std::size_t> move_with_many_ways() const { return move_with_many_ways_; }

 private:
  struct Way {
    Operands tests;
    Operands outputs;
    Operand gain;
  };

  bool unroll(const Route& route, Box box, const Box& positions);
  void add_way(const Route& route, const Box& point, Box box);
  bool lies_within_ranges(const Block& block) const;
  void list_layer(const Block& block, std::uint64_t first, Layer& layer, CellRange& reach);
  std::optional<Word> common_step(const Way& way, const Block& block);
  void locate(const Way& way, const Block& block, std::uint64_t first, Column& steps, CellRange& reach);

  Compiler& compiler_;
  const Grid& grid_;
  std::shared_ptr<const Mover> mover_;
  Machine machine_;
  bool is_usable_ = false;
  bool is_interior_ = false;
  std::optional<std::size_t> move_with_many_ways_;
  std::size_t narrowings_ = 0;
  Operands where_;
  Operands goes_on_;
  std::vector<Way> ways_;
  Work lane_work_ = 0;
  std::vector<Layer> layers_;
};

}  // namespace gameproof::evaluator
