// A table's counts in each of the forms: under a picture, as `--count` prints them, in JSON, and as the row of a sweep.
#pragma once

#include <string>
#include <vector>

#include "core/module.hpp"
#include "report/json.hpp"
#include "report/row.hpp"
#include "report/table_counts.hpp"

namespace gameproof::report {

/// "16 of 45 positions lose.", with its line break.
std::string outcomes_sentence(const Game& game, const Counts& counts);
/// The lines under a picture: that sentence for each mover.
std::string summary_text(const Game& game, const TableLayout& layout, const TableCounts& counts);
/// "3 positions are undecided; for example, ...". The reason may be empty.
std::string gap_text(CellState state, std::uint64_t count, const std::string& reason);

/// The members of a table's JSON that stand before its positions, and those after them.
Json::Members json_head(const Game& game, const TableLayout& layout);
Json::Members json_counts(const Game& game, const TableLayout& layout, const TableCounts& counts);

/// What `table --count` prints.
std::string count_text(const Game& game, const TableLayout& layout, const TableCounts& counts);
std::vector<std::string> count_columns(const Game& game, const TableLayout& layout);
Row count_row(const Game& game, const TableLayout& layout, const TableCounts& counts);

}  // namespace gameproof::report
