// Discovery for a game whose rules fix the length of its lists: from tables, with a coordinate for each member.
#pragma once

#include "checker/discover.hpp"

namespace gameproof::checker {

/// As discover(), with the solution stated in the lists' members. Empty if the game cannot be written out.
std::optional<Discovery> discover_by_coordinates(Engines& engines, GameId game, ValueKind kind, Budget& budget);

}  // namespace gameproof::checker
