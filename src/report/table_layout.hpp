// What a table shows, and in which form.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "core/value_kind.hpp"
#include "evaluator/table.hpp"
#include "language/reader.hpp"

namespace gameproof::report {

using evaluator::CellState;

/// Plain is a picture for all outcomes, and otherwise a line of fields joined by commas for each position.
/// Grid is for numbers.
enum class TableFormat : std::uint8_t { Plain, Csv, Bfile, Json, Grid };

struct TableCell {
  CellState state = CellState::Known;
  Integer value;  // If known: an outcome's value_of(), a Grundy value, or the value of the term.
};

struct TableLayout {
  ValueKind kind = ValueKind::Outcome;  // Outcome or Grundy; not looked at if there is a term.
  std::string term;                     // As typed; empty if there is none.
  bool only_losing = false;             // Lists just those positions, without their values.
  bool only_counts = false;
  TableFormat format = TableFormat::Plain;  // Bfile requires one coordinate, and no movers.
  Values to;                                // One bound for all coordinates, or one for each.
  language::Settings settings;

  /// The players, if the table has a part for each of them to move. A mover is an index here, and otherwise 0.
  std::vector<std::string> movers;
  std::vector<std::string> coordinates;  // The user's own, so without the player to move.
  std::vector<std::uint64_t> last;       // No position lies beyond it.
  bool is_sparse = false;                // A grid would be nearly empty.

  bool has_term() const { return !term.empty(); }
  bool shows_numbers() const { return has_term() || kind == ValueKind::Grundy; }
  bool is_picture() const { return format == TableFormat::Plain && !only_losing && !only_counts && !shows_numbers(); }
  bool is_grid() const { return is_picture() && !is_sparse && coordinates.size() <= 3; }

  /// Requires a known cell, and no term.
  Outcome outcome_of(const TableCell& cell) const {
    if (kind == ValueKind::Outcome) return static_cast<Outcome>(cell.value.small());
    return cell.value == 0 ? Outcome::Loss : Outcome::Win;
  }
  bool loses(const TableCell& cell) const {
    return cell.state == CellState::Known && outcome_of(cell) == Outcome::Loss;
  }
};

/// What stands in a table in place of a value.
constexpr std::string_view word_for(CellState state) {
  return state == CellState::Undefined ? "undefined" : "undecided";
}

}  // namespace gameproof::report
