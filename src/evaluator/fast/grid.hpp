// The cells of a box in an order that suits play, cut into blocks.
//
// Short sides, such as the player to move, run fastest. So the two players' positions at one heap are neighbours, and
// most moves lead back to cells that come earlier.
#pragma once

#include <cstdint>
#include <vector>

#include "evaluator/compiled/code.hpp"

namespace gameproof::evaluator {

/// Neighbouring cells: some *lanes* along one axis, and at each of them all *layers*, the values of the short sides.
struct GridBlock {
  std::uint64_t first = 0;
  std::size_t lanes = 0;
};

class Grid {
 public:
  explicit Grid(const std::vector<std::uint64_t>& last);

  std::size_t width() const { return last_.size(); }
  std::uint64_t last(std::size_t axis) const { return last_[axis]; }
  std::uint64_t stride(std::size_t axis) const { return strides_[axis]; }
  std::uint64_t cells() const { return cells_; }
  /// Along which the lanes of a block lie.
  std::size_t lane_axis() const { return lane_axis_; }
  std::size_t layers() const { return strides_[lane_axis_]; }
  std::uint64_t blocks() const { return cells_ / row_cells() * blocks_in_row_; }
  GridBlock block(std::uint64_t number) const;

  void read_position(std::uint64_t cell, Word* coordinates) const;
  /// cells() outside the box.
  std::uint64_t cell_of(const Word* coordinates) const {
    std::uint64_t cell = 0;
    for (std::size_t axis = 0; axis < last_.size(); ++axis) {
      const auto coordinate = static_cast<std::uint64_t>(coordinates[axis]);
      if (coordinate > last_[axis]) return cells_;
      cell += coordinate * strides_[axis];
    }
    return cell;
  }

  static constexpr std::size_t most_lanes = std::tuple_size_v<Column>;

 private:
  std::uint64_t row_cells() const { return layers() * (last_[lane_axis_] + 1); }

  std::vector<std::uint64_t> last_;
  std::vector<std::uint64_t> strides_;
  std::size_t lane_axis_;
  std::uint64_t cells_ = 1;
  std::uint64_t blocks_in_row_;
};

}  // namespace gameproof::evaluator
