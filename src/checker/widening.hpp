// A claim about some positions often needs a weaker one about all their options, such as a bound on every value.
#pragma once

#include <vector>

#include "core/module.hpp"

namespace gameproof::checker {

/// Guesses, for each of the claim's conditions: the claim without it, and then each direction of its `==` or `iff`
/// without it. They keep to the positions of the games that the claim asks about.
std::vector<std::vector<Claim>> widenings(const Module& module, const Claim& claim);

}  // namespace gameproof::checker
