// Shows that conditions cannot hold together, which is how two assignments are known never to disagree.
#pragma once

#include <cstddef>

#include "core/expr.hpp"

namespace gameproof::language::pddl {

/// True only if no integers meet all the conditions. Draws on `steps`, and answers false once they run out.
bool is_contradiction(const Exprs& conditions, std::size_t& steps);

}  // namespace gameproof::language::pddl
