// The text of a table, written piece by piece as its positions arrive.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

#include "core/module.hpp"
#include "report/table_counts.hpp"
#include "report/table_grid.hpp"
#include "report/table_layout.hpp"
#include "report/table_values.hpp"
#include "report/text_buffer.hpp"

namespace gameproof::report {

class TableText {
 public:
  using Position = std::span<const std::uint64_t>;

  TableText(const Game& game, const TableLayout& layout, TextBuffer& text);

  /// In lexicographic order, the mover first; but a folded grid takes both movers for one row before the next.
  void add(std::size_t mover, Position position, const TableCell& cell);
  /// The same for a game with a list, in any order.
  void add_with_lists(std::size_t mover, const Values& position, const TableCell& cell);
  void finish(const TableCounts& counts);
  /// The first index that a b-file skipped, if it did.
  std::optional<std::uint64_t> gap() const { return gap_; }

 private:
  void write_opening();
  /// `write_position` takes the separator of the coordinates.
  template <typename Write>
  void write_entry(std::size_t mover, const TableCell& cell, const Write& write_position);
  template <typename Write>
  void write_json(std::size_t mover, const TableCell& cell, const Write& write_position);
  void write_json_value(const TableCell& cell);
  void write_bfile_line(std::uint64_t position, const TableCell& cell);
  void write_mover(std::size_t mover, std::string_view separator);
  std::string_view outcome_word(const TableCell& cell) const;
  std::string_view mark(const TableCell& cell) const;

  const Game& game_;
  const TableLayout& layout_;
  TextBuffer& text_;
  std::optional<TableGrid> grid_;
  std::optional<ValueGrid> values_;
  std::uint64_t entries_ = 0;
  std::uint64_t next_index_ = 0;
  std::optional<std::uint64_t> gap_;
};

}  // namespace gameproof::report
