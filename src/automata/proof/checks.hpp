// What the check of a game's equation established, in the game's words.
#pragma once

#include <vector>

#include "automata/proof/proof.hpp"

namespace gameproof::automata {

/// The bracket if there is one, each condition that was checked, and why these make the candidate the solution.
std::vector<OutlineStep> outline_of_check(const SolutionStep& step, const Module& module);

}  // namespace gameproof::automata
