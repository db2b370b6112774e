// A claim about some positions often needs a weaker one about all their options, such as a bound on every value.
#pragma once

#include <vector>

#include "core/module.hpp"

namespace gameproof::checker {

/// Guesses: the claim without one of its conditions, whole or in one direction of its `==` or `iff`. The strongest
/// come first. They keep to the positions of the games that the claim asks about.
std::vector<Claim> widenings(const Module& module, const Claim& claim);

}  // namespace gameproof::checker
