#include "report/table_values.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "core/text.hpp"

namespace gameproof::report {

void ValueGrid::add(std::size_t mover, Position position, const TableCell& cell) {
  std::string title = title_of(mover, position);
  if (titles_.empty() || titles_.back() != title) titles_.push_back(std::move(title));
  has_undefined_ = has_undefined_ || cell.state == CellState::Undefined;
  has_undecided_ = has_undecided_ || cell.state == CellState::Undecided;
  std::string text = cell.state == CellState::Undefined ? "x" : "?";
  if (cell.state == CellState::Known) text = cell.value.to_string();
  widest_ = std::max(widest_, text.size());
  entries_.push_back({titles_.size() - 1, position[is_folded() ? 0 : position.size() - 2], position.back(), text});
}

std::string ValueGrid::title_of(std::size_t mover, Position position) const {
  std::vector<std::string> parts;
  if (!layout_.movers.empty()) parts.push_back(layout_.movers[mover] + " starts");
  for (std::size_t i = 0; i + 2 < position.size(); ++i) {
    parts.push_back(fmt::format("{} = {}", layout_.coordinates[i], position[i]));
  }
  return joined(parts);
}

void ValueGrid::write(TextBuffer& text) const {
  const std::vector<std::string>& names = layout_.coordinates;
  const std::uint64_t fold = widest_ <= 2 ? 20 : 10;
  const std::uint64_t last_column = is_folded() ? std::min(layout_.last[0], fold - 1) : layout_.last.back();
  const std::string suffix = is_folded() ? "+" : "";
  const std::string corner = is_folded() ? names[0] : names[names.size() - 2] + " \\ " + names.back();
  const std::uint64_t last_row = layout_.last[is_folded() ? 0 : names.size() - 2];
  const std::size_t label_width = std::max(corner.size(), std::to_string(last_row).size() + suffix.size());
  const std::size_t cell_width = std::max({widest_, std::to_string(last_column).size(), std::size_t{2}}) + 1;

  const auto start_grid = [&](const std::string& title) {
    text.write(title.empty() ? "\n" : '\n' + title + '\n');
    text.write_padded(corner, label_width);
    text.write(" |");
    for (std::uint64_t column = 0; column <= last_column; ++column)
      text.write_padded(std::to_string(column), cell_width);
    text.write('\n' + std::string(label_width + 1, '-') + '+' + std::string((last_column + 1) * cell_width, '-'));
  };
  const auto row_of = [&](const Entry& entry) { return is_folded() ? entry.row / fold * fold : entry.row; };
  const Entry* before = nullptr;
  std::uint64_t free_column = 0;
  for (const Entry& entry : entries_) {
    const bool is_new_grid = before == nullptr || before->grid != entry.grid;
    if (is_new_grid && before != nullptr) text.write("\n");
    if (is_new_grid) start_grid(titles_[entry.grid]);
    if (is_new_grid || row_of(*before) != row_of(entry)) {
      text.write("\n");
      text.write_padded(std::to_string(row_of(entry)) + suffix, label_width);
      text.write(" |");
      free_column = 0;
    }
    const std::uint64_t column = is_folded() ? entry.column % fold : entry.column;
    text.write_padded(entry.text, (column + 1 - free_column) * cell_width);
    free_column = column + 1;
    before = &entry;
  }
  text.write(has_undefined_ || has_undecided_ ? "\n\n" : "\n");
  if (has_undefined_) text.write("At each x the term is undefined.\n");
  if (has_undecided_) text.write("At each ? the value is undecided.\n");
}

}  // namespace gameproof::report
