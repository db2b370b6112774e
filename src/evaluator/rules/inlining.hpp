// Writes out the calls of defs, so that an analysis of the rules sees what they say.
#pragma once

#include "evaluator/ranges/simplifier.hpp"

namespace gameproof::evaluator {

/// A simplified expression with the same value wherever `expr` is defined. Calls stay if they are recursive, or would
/// make it too long. `scope` is the number of slots around it.
ExprPtr inlined(Simplifier& simplifier, const ExprPtr& expr, std::size_t scope);

}  // namespace gameproof::evaluator
