// Discovery for a game whose rules fix the length of its lists: from tables, with a coordinate for each member.
#pragma once

#include "checker/discover.hpp"
#include "discovery/lists/examples.hpp"

namespace gameproof::checker {

/// For a position_question(). The solution is stated in the lists' members. Empty if the game cannot be written out.
std::optional<Discovery> discover_by_coordinates(Engines& engines, const discovery::Question& question, Budget& budget);

}  // namespace gameproof::checker
