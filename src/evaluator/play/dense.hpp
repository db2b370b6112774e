// The dense table of a memo: when it grows, and how it is filled where no method fits the shape of the rules.
#pragma once

#include "evaluator/context.hpp"
#include "evaluator/play/memo.hpp"

namespace gameproof::evaluator {

/// The value of a position that the table does not hold: by search, or by a larger table once that is cheaper.
Value search_or_grow(Context& context, Memo& memo, Arguments position);

/// Settles the table's cells before `end`, in order, from compiled moves. An option in a cell that is not settled, or
/// outside the box, goes to the search. `progress` may be empty.
void fill_table(Context& context, Memo& memo, std::uint64_t end, const std::function<void(double)>& progress);

}  // namespace gameproof::evaluator
