// The values at which a claim or a game is tried.
#pragma once

#include <vector>

#include "differential/naive.hpp"

namespace gameproof::differential {

/// All tuples in which no absolute value or length exceeds `radius`, in the order of counterexamples.
std::vector<Values> box(const std::vector<Variable>& variables, int radius);
/// The largest box of about `most` tuples. None if even the smallest has far more.
std::vector<Values> small_points(const std::vector<Variable>& variables, std::size_t most);
/// A few small values of these givens that meet their conditions; for no givens, the one empty tuple.
std::vector<Values> small_settings(const Module& module, Naive& naive, const std::vector<DefinitionId>& givens);
/// Each of the settings before each of the points.
std::vector<Values> under_each(const std::vector<Values>& settings, const std::vector<Values>& points);
/// Of a box of about a hundred tuples; in one coordinate, more than a machine word has bits.
int radius_for(std::size_t coordinates);
/// Such a box, for each player and under a few settings. Not all its tuples need be positions.
std::vector<Values> small_positions(const Module& module, Naive& naive, const Game& game);
/// A rule that holds only far out changes the play all around it. These are the tuples near each such number, and the
/// small ones under a given that has such a value.
std::vector<Values> far_neighbourhoods(const Module& module, Naive& naive, Declaration declaration);
/// Tuples around the numbers that the declaration and its rules mention, and at the edges of machine words. Lists have
/// those numbers as members and as lengths, and some lists are random.
std::vector<Values> far_points(const Module& module, Naive& naive, Declaration declaration);

}  // namespace gameproof::differential
