// The text of a table, written piece by piece as its positions arrive.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/module.hpp"
#include "core/value_kind.hpp"
#include "report/json.hpp"

namespace gameproof::report {

/// Plain is a picture for all outcomes, and otherwise a line of numbers joined by commas for each position.
enum class TableFormat : std::uint8_t { Plain, Csv, Bfile, Json };

struct TableLayout {
  ValueKind kind = ValueKind::Outcome;
  bool only_losing = false;                 // Lists just those positions, without their values.
  TableFormat format = TableFormat::Plain;  // Bfile requires one coordinate.
  Integer to;
  std::vector<std::uint64_t> last;  // No position lies beyond it.
  language::Settings settings;
  bool is_sparse = false;  // A grid would be nearly empty.
};

class TableText {
 public:
  using Position = std::span<const std::uint64_t>;
  /// Returns false once no more is wanted.
  using Sink = std::function<bool(std::string_view)>;

  TableText(const Game& game, TableLayout layout, Sink sink);

  /// In lexicographic order. `value` is of the layout's kind, and 0 just where the player to move loses.
  void add(Position position, std::uint32_t value);
  /// The same for a game with a list, in any order.
  void add_with_lists(const Values& position, std::uint32_t value);
  /// Passes on all finished lines, so that a progress bar may follow them.
  void flush_lines();
  void finish();
  /// The first index that a b-file skipped, if it did.
  std::optional<std::uint64_t> gap() const { return gap_; }
  bool is_wanted() const { return is_wanted_; }

 private:
  void flush(std::size_t bytes);
  void write(std::string_view text);
  void write(std::uint64_t number);
  void write(Position position, std::string_view separator);
  void write_padded(std::string_view text, std::size_t width);
  void write_opening();
  void write_json(Position position, std::uint32_t value);
  void write_json_value(std::uint32_t value);
  void write_value(std::uint32_t value);
  void write_line(Position position, std::uint32_t value);
  void write_cell(Position position, std::uint32_t value);
  void start_grid(Position position);

  bool is_picture() const { return layout_.format == TableFormat::Plain && !layout_.only_losing && !is_number_; }
  bool is_grid() const { return is_picture() && !layout_.is_sparse && layout_.last.size() <= 3; }

  const Game& game_;
  TableLayout layout_;
  Sink sink_;
  std::string_view value_name_;  // As a column of CSV and a field of JSON.
  bool is_number_;               // A value is written as a number, not as "win" or "lose".
  std::vector<char> buffer_;
  std::size_t buffered_ = 0;
  bool is_wanted_ = true;
  std::uint64_t positions_ = 0;
  std::uint64_t losing_ = 0;
  std::uint64_t next_index_ = 0;
  std::optional<std::uint64_t> gap_;

  // The grid being drawn, and the next free place in it.
  std::uint64_t layer_ = 0;
  std::uint64_t row_ = 0;
  std::uint64_t column_ = 0;
  std::size_t label_width_ = 0;
  std::size_t cell_width_ = 0;
};

/// What `table --count --json` prints.
Json count_json(const Game& game, const TableLayout& layout, std::uint64_t losing);

}  // namespace gameproof::report
