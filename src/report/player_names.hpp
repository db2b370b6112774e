// Values of a claim's variables as text, in which a variable that stands for a player shows the player's name.
#pragma once

#include <string>
#include <vector>

#include "core/module.hpp"

namespace gameproof::report {

/// "p = left, n = 4".
std::string assignment_text(const Module& module, const Claim& claim, const Values& values);
/// "n = 13, 17", or "(p, n) = (left, 2), (right, 5)".
std::string values_text(const Module& module, const Claim& claim, const std::vector<Values>& tuples);

}  // namespace gameproof::report
