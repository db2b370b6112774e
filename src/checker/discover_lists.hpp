// Discovery where positions are lists of any length.
#pragma once

#include "checker/discover.hpp"
#include "discovery/lists/examples.hpp"

namespace gameproof::checker {

/// Guesses a formula over folds of the question's lists, and proves it.
Discovery discover_folds(Engines& engines, const discovery::Question& question, Budget& budget);

/// Answers a question about heaps side by side in normal play with the xor of their values, which `one_heap` states.
Discovery discover_sum(Engines& engines, const discovery::Question& question, ClaimId one_heap, Budget& budget);

}  // namespace gameproof::checker
