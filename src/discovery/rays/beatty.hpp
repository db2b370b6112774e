// Guesses a formula for losers that are the pairs of two Beatty sequences, as in Wythoff's game.
#pragma once

#include "discovery/rays/follower.hpp"
#include "discovery/rays/slopes.hpp"

namespace gameproof::discovery {

/// The smaller heap as the floor of a linear term in the heaps' difference, with the corrections that the sample needs.
/// `slopes` has one for each ray. Null if no such formula fits.
ExprPtr guess_beatty_pairs(const std::vector<Ray>& rays, const std::vector<Quadratic>& slopes, const Sample& sample,
                           Budget& budget);

}  // namespace gameproof::discovery
