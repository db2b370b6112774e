// Grundy values, or those of a term, in aligned grids: for `table --grid`.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "report/table_layout.hpp"
#include "report/text_buffer.hpp"

namespace gameproof::report {

/// One coordinate is folded into rows. Of more, the last two span a grid for each value of the others. Each mover has
/// grids of their own. The widest value sets the columns, so nothing is written until all are there.
class ValueGrid {
 public:
  using Position = std::span<const std::uint64_t>;
  static constexpr std::uint64_t most_cells = 2'000'000;

  explicit ValueGrid(const TableLayout& layout) : layout_(layout) {}

  /// In lexicographic order, the mover first.
  void add(std::size_t mover, Position position, const TableCell& cell);
  void write(TextBuffer& text) const;

 private:
  struct Entry {
    std::size_t grid = 0;
    std::uint64_t row = 0;  // Of one coordinate, the position itself.
    std::uint64_t column = 0;
    std::string text;
  };

  bool is_folded() const { return layout_.last.size() == 1; }
  std::string title_of(std::size_t mover, Position position) const;

  const TableLayout& layout_;
  std::vector<std::string> titles_;  // Of each grid.
  std::vector<Entry> entries_;
  std::size_t widest_ = 1;
  bool has_undefined_ = false;
  bool has_undecided_ = false;
};

}  // namespace gameproof::report
