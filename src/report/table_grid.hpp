// Marks laid out as a picture: a folded row for one coordinate, a grid for two, a stack of grids for three.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include "report/table_layout.hpp"
#include "report/text_buffer.hpp"

namespace gameproof::report {

/// With movers, each row of a folded one stands twice, and otherwise each grid does.
class TableGrid {
 public:
  using Position = std::span<const std::uint64_t>;
  /// One coordinate is folded into rows of this length.
  static constexpr std::uint64_t folded_row = 20;

  TableGrid(const TableLayout& layout, TextBuffer& text) : layout_(layout), text_(text) {}

  /// In the order in which they are read. The last line is left open.
  void add(std::size_t mover, Position position, std::string_view mark);

 private:
  void start_grid(std::size_t mover, Position position);
  void write_column_numbers(std::string_view corner, std::uint64_t last_column);
  void start_row(std::size_t mover, std::uint64_t row);
  bool is_folded() const { return layout_.last.size() == 1; }

  const TableLayout& layout_;
  TextBuffer& text_;
  bool has_started_ = false;

  // The grid being drawn, and the next free place in it.
  std::size_t mover_ = 0;
  std::uint64_t layer_ = 0;
  std::uint64_t row_ = 0;
  std::uint64_t column_ = 0;
  std::size_t name_width_ = 0;
  std::size_t label_width_ = 0;
  std::size_t cell_width_ = 0;
};

}  // namespace gameproof::report
