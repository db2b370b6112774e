// From the flags of `table` to what it is to show.
#pragma once

#include "cli/options.hpp"
#include "report/table_layout.hpp"

namespace gameproof::cli {

/// Both throw UsageError.
void require_consistent_flags(const Options& options);
/// `term` is that of --of, or null. The layout's `last` and `is_sparse` are left to the caller.
report::TableLayout choose_layout(const Module& module, GameId id, const ExprPtr& term, const Options& options);
/// For a count of the losers that met a limit, a clause with the term that `eval` takes for it. Otherwise empty.
std::string advice_on_counting(const Game& game, const Options& options);

}  // namespace gameproof::cli
