// Tests for a few operators that are listed in place.
#pragma once

#include <algorithm>
#include <initializer_list>

#include "core/operators.hpp"

namespace gameproof::lean {

/// Unlike is_among(), it builds no vector.
inline bool is_one_of(Op op, std::initializer_list<Op> listed) { return std::ranges::find(listed, op) != listed.end(); }

}  // namespace gameproof::lean
