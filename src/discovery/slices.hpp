// Guesses for each value of a bounded coordinate apart, such as the player to move.
#pragma once

#include "discovery/sample.hpp"

namespace gameproof::discovery {

/// `if x == 0 then A else B`, for the variable x of a closed axis that is no given. Null if some slice has no guess.
ExprPtr guess_by_slices(const Sample& sample, std::size_t axis, Budget& budget);

/// Whether this variable stands anywhere but in a comparison such as `x == 1`.
bool calculates_with(const Expr& guess, std::size_t slot);

}  // namespace gameproof::discovery
