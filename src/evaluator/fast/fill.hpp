// The general way to a table, by dynamic programming: cell after cell, each from the cells of its options.
#pragma once

#include "evaluator/compiled/compiler.hpp"

namespace gameproof::evaluator {

/// Whether fill_table() can make its table. The others are left to relaxation.
inline bool suits_filling(const Module& module, const Memo& memo) {
  return !is_optimum(memo.kind) && admits_sums(module.games[memo.game]);
}

/// Settles the cells of the memo's table before `end`. It copies what `former` holds. An option in a cell that is not
/// settled, or outside the box, goes to the search. `progress` may be empty.
void fill_table(Compiler& compiler, Memo& memo, const Dense& former, std::uint64_t end,
                const std::function<void(double)>& progress);

/// Copies the settled cells from `first` on to a table with the same rows, as far as that goes. Returns where it ended.
std::uint64_t copy_settled(const Dense& dense, std::uint64_t first, Table& table);

}  // namespace gameproof::evaluator
