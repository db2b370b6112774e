// Random hints. They never change what a claim means, so the judge need know nothing of them.
#pragma once

#include <string>

#include "differential/random.hpp"

namespace gameproof::differential {

/// The same case, with hints after most claims. Some claims are stated twice, so that the second can name the first.
std::string with_random_hints(const std::string& text, Random& random);

}  // namespace gameproof::differential
