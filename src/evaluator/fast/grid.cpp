#include "evaluator/fast/grid.hpp"

#include <algorithm>

namespace gameproof::evaluator {
namespace {

constexpr std::uint64_t longest_short_side = 4;
constexpr std::uint64_t most_layers = 32;

}  // namespace

Grid::Grid(const std::vector<std::uint64_t>& last) : last_(last), strides_(last.size()), lane_axis_(last.size() - 1) {
  for (std::size_t axis = 0; axis < width(); ++axis) {
    if (last_[axis] >= longest_short_side) lane_axis_ = axis;
  }
  const auto lay = [&](std::size_t axis) {
    strides_[axis] = cells_;
    cells_ *= last_[axis] + 1;
  };
  for (std::size_t axis = 0; axis < width(); ++axis) {
    const std::uint64_t side = last_[axis] + 1;
    if (axis != lane_axis_ && side <= longest_short_side && cells_ * side <= most_layers) lay(axis);
  }
  lay(lane_axis_);
  for (std::size_t axis = width(); axis-- > 0;) {
    if (strides_[axis] == 0) lay(axis);
  }
  blocks_in_row_ = last_[lane_axis_] / most_lanes + 1;
}

GridBlock Grid::block(std::uint64_t number) const {
  const std::uint64_t lane = number % blocks_in_row_ * most_lanes;
  return {number / blocks_in_row_ * row_cells() + lane * layers(),
          std::min<std::uint64_t>(most_lanes, last_[lane_axis_] + 1 - lane)};
}

void Grid::read_position(std::uint64_t cell, Word* coordinates) const {
  for (std::size_t axis = 0; axis < width(); ++axis) {
    coordinates[axis] = static_cast<Word>(cell / strides_[axis] % (last_[axis] + 1));
  }
}

}  // namespace gameproof::evaluator
