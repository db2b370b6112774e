// The built-ins that have automata.
#pragma once

#include <cstddef>

#include "lean/automata/meanings.hpp"

namespace gameproof::lean::machines {

Meaning meaning_of_built_in(Steps& steps, const ExprPtr& expr, std::size_t scope);

}  // namespace gameproof::lean::machines
