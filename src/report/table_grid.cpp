#include "report/table_grid.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "core/text.hpp"

namespace gameproof::report {
namespace {

/// Wider grids have their column numbers written downwards, to save room.
constexpr std::uint64_t widest_roomy_grid = 24;

std::string starts(const std::string& player) { return player + " starts"; }

}  // namespace

void TableGrid::add(std::size_t mover, Position position, std::string_view mark) {
  const std::uint64_t column = is_folded() ? position[0] % folded_row : position.back();
  const std::uint64_t row = is_folded() ? position[0] - column : position[position.size() - 2];
  const bool is_new_layer = position.size() == 3 && position[0] != layer_;
  const bool is_new_grid = !has_started_ || is_new_layer || (!is_folded() && mover != mover_);
  if (is_new_grid) start_grid(mover, position);
  if (!is_new_grid && row != row_ && name_width_ > 0) text_.write("\n");
  if (is_new_grid || row != row_ || mover != mover_) start_row(mover, row);
  text_.write_padded(mark, (column + 1 - column_) * cell_width_);
  column_ = column + 1;
}

void TableGrid::start_row(std::size_t mover, std::uint64_t row) {
  text_.write("\n");
  if (name_width_ > 0) text_.write_padded(starts(layout_.movers[mover]), name_width_);
  text_.write_padded(std::to_string(row) + (is_folded() ? "+" : ""), label_width_ - name_width_);
  mover_ = mover;
  row_ = row;
  column_ = 0;
}

void TableGrid::start_grid(std::size_t mover, Position position) {
  const std::vector<std::string>& names = layout_.coordinates;
  const std::size_t count = position.size();
  text_.write(has_started_ ? "\n\n" : "\n");
  has_started_ = true;
  layer_ = position[0];

  std::vector<std::string> title;
  if (!layout_.movers.empty() && !is_folded()) title.push_back(starts(layout_.movers[mover]));
  if (count == 3) title.push_back(fmt::format("{} = {}", names[0], layer_));
  if (!title.empty()) text_.write(joined(title) + '\n');

  const std::string corner = is_folded() ? names[0] : names[count - 2] + " \\ " + names.back();
  const std::uint64_t last_row = layout_.last[is_folded() ? 0 : count - 2];
  label_width_ = std::max(corner.size(), std::to_string(last_row).size() + 1);
  if (!layout_.movers.empty() && is_folded()) {
    name_width_ = std::max(starts(layout_.movers[0]).size(), starts(layout_.movers[1]).size());
    label_width_ += name_width_ + 1;
  }
  write_column_numbers(corner, is_folded() ? std::min(last_row, folded_row - 1) : layout_.last.back());
}

void TableGrid::write_column_numbers(std::string_view corner, std::uint64_t last_column) {
  cell_width_ = last_column <= widest_roomy_grid ? 3 : 2;
  if (last_column <= widest_roomy_grid) {
    text_.write_padded(corner, label_width_);
    for (std::uint64_t column = 0; column <= last_column; ++column) {
      text_.write_padded(std::to_string(column), cell_width_);
    }
    return;
  }
  std::uint64_t unit = 1;
  while (unit <= last_column / 10) unit *= 10;
  for (; unit > 0; unit /= 10) {
    text_.write_padded(unit == 1 ? corner : "", label_width_);
    for (std::uint64_t column = 0; column <= last_column && text_.is_wanted(); ++column) {
      text_.write_padded(column < unit && unit > 1 ? "" : std::to_string(column / unit % 10), cell_width_);
    }
    if (unit > 1) text_.write("\n");
  }
}

}  // namespace gameproof::report
