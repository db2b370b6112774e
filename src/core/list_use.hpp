// Where a declaration meets lists, or heaps side by side.
#pragma once

#include "core/module.hpp"

namespace gameproof {

/// Heaps or a HeapList.
bool is_several_heaps(const Expr& node);
/// needs_lists(), without a look at what the declaration uses.
bool itself_needs_lists(const Module& module, Declaration declaration);

}  // namespace gameproof
