// The families that are tried only where the common ones give no short guess: mostly those that multiply coordinates.
#pragma once

#include <optional>

#include "discovery/sample.hpp"

namespace gameproof::discovery {

/// The guess of the first family that has one, or null. `sorted` is the view with sorted heaps, if there is one.
ExprPtr guess_from_rare_families(ValueKind kind, const Dataset& data, const std::optional<View>& sorted,
                                 Budget& budget);

}  // namespace gameproof::discovery
