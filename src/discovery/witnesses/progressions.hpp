// Losing positions whose coordinates run through a quadratic progression, such as the triangular numbers. A winning
// move then aims at a member whose index is found by a square root.
#pragma once

#include "discovery/witnesses/term_bank.hpp"

namespace gameproof::discovery {

/// `losers` are values of the claim's variables, all those in a cube. Adds the index that each coordinate suggests, and
/// the members at and next to it. Adds nothing if there is no such progression.
void add_progressions(Grammar& grammar, Subject& subject, const std::vector<Values>& losers);

}  // namespace gameproof::discovery
