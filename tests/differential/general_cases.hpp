// Cases about any number of heaps, or about every value of a parameter.
#pragma once

#include <string>

#include "differential/generator.hpp"
#include "differential/random.hpp"

namespace gameproof::differential {

/// Requires a subject with lists or givens.
std::string general_case(Subject subject, Random& random);

}  // namespace gameproof::differential
