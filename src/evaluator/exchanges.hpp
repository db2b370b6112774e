// The symmetries of a game that the form of its rules shows, for callers outside the evaluator.
#pragma once

#include <cstddef>
#include <vector>

#include "core/budget.hpp"
#include "core/module.hpp"

namespace gameproof::evaluator {

/// Groups of coordinates within which any reordering keeps every value of a position. Absence shows nothing.
/// `well_formed` is as for Evaluator::assume_well_formed(). Throws LimitReached.
std::vector<std::vector<std::size_t>> exchangeable_groups(const Module& module, GameId game,
                                                          const std::vector<Declaration>& well_formed, Budget& budget);

}  // namespace gameproof::evaluator
