// Writes periodic values as a list with an index.
#pragma once

#include <cstdint>
#include <vector>

#include "evaluator/evaluator.hpp"

namespace gameproof::periods {

/// The most values that are written out for one term.
inline constexpr std::uint64_t longest_listing = 1200;

/// The same formula or term, with `[0, 1, 0, 2][n % 4]` in place of each chain of `if` in one natural variable whose
/// values repeat. A few exceptions stand before that as an `if`, and more as a list of their own. Throws LimitReached.
ExprPtr with_lists(const Module& module, evaluator::Evaluator& evaluator, const std::vector<Variable>& variables,
                   const ExprPtr& term, Budget& budget);

}  // namespace gameproof::periods
