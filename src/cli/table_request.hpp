// From the flags of `table` to what it is to show. `plot` shares some of them.
#pragma once

#include "cli/options.hpp"
#include "report/table_layout.hpp"

namespace gameproof::cli {

/// Those that the user wrote, so without the player to move.
std::vector<std::string> coordinate_names(const Game& game);
/// A term such as `score(alice, n)` is the same whoever is to move, and so is shown once. `term` may be null.
bool differs_by_mover(const Module& module, GameId id, const ExprPtr& term);
/// About so many positions that have no value. `reason` tells of one of them, or is empty.
Diagnostic gap_warning(const Game& game, report::CellState state, std::uint64_t count, const std::string& reason);

/// These three throw UsageError.
void require_consistent_flags(const Options& options);
/// `term` is that of --of, or null. The layout's `last` and `is_sparse` are left to the caller.
report::TableLayout choose_layout(const Module& module, GameId id, const ExprPtr& term, const Options& options);
/// For --grid, once the layout is complete.
void require_room_for_grid(const report::TableLayout& layout);
/// For a count of the losers that met a limit, a clause with the term that `eval` takes for it. Otherwise empty.
std::string advice_on_counting(const Game& game, const Options& options);

}  // namespace gameproof::cli
