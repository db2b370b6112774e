// Moves in a huge heap whose Grundy values have a proved period.
#pragma once

#include <vector>

#include "checker/engines.hpp"

namespace gameproof::checker {

/// Up to `most` moves to heaps of the value `wanted`. None without such a period. Throws LimitReached.
std::vector<Option> moves_by_period(Engines& engines, GameId game, const Values& heap, const Integer& wanted,
                                    std::size_t most, Budget& budget);

}  // namespace gameproof::checker
