// `min`, `max` and `abs` each take a track. Where there are many digits, that costs far more than a case for each side.
#pragma once

#include "core/module.hpp"

namespace gameproof::automata {

/// The same condition, in which each comparison of linear terms with a few of these is a choice among comparisons
/// without them.
ExprPtr in_linear_cases(const ExprPtr& condition, const Module& module);

}  // namespace gameproof::automata
