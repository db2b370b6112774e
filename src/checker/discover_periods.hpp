// Discovery for games of one heap whose values repeat.
#pragma once

#include <optional>

#include "checker/discover.hpp"
#include "checker/period_finder.hpp"
#include "discovery/lists/examples.hpp"

namespace gameproof::checker {

/// A proved formula, or else a recurrence. Empty if no period is proved.
std::optional<Discovery> discover_by_period(Engines& engines, const discovery::Question& question, Occasion occasion,
                                            Budget& budget);

/// Sets the period of a proved solution, if it has one, and writes its periodic values as lists.
void describe_period(Engines& engines, DiscoveredFile& file, ValueKind kind, Budget& budget);

}  // namespace gameproof::checker
