// A search for counterexamples among long lists of simple patterns, which no sweep reaches.
#pragma once

#include <optional>

#include "evaluator/evaluator.hpp"

namespace gameproof::checker {

/// Values at which the claim is false or undefined, made as small as the budget allows. Empty if none were found.
/// It tries runs of one or two values and ramps, with lengths and members near the numbers in the claim.
std::optional<Values> search_long_lists(const Module& module, ClaimId claim, evaluator::Evaluator& evaluator,
                                        Budget& budget);

}  // namespace gameproof::checker
