// Games in which a move takes any number of tokens up to a share of the heap, such as Maximum Nim.
//
// The options of a heap are then a window of smaller heaps, and each of them is an option of those above it. So the
// window and the heap have each Grundy value up to its width once, and a heap takes over the value that has just left
// the window (Levine, "Fractal sequences and restricted Nim"). The width is guessed, and Z3 proves each of these steps.
#pragma once

#include <vector>

#include "checker/claim_check.hpp"

namespace gameproof::checker {

/// True if the recurrence became a fact. Whatever is proved is added to `lemmas`. Other games cost next to nothing.
bool prove_window_recurrence(Engines& engines, GameId game, std::vector<CheckedClaim>& lemmas, Budget& budget);

}  // namespace gameproof::checker
