// Guesses a formula for all the values of a def, for a claim that speaks of too few of them to be its own hypothesis.
#pragma once

#include <optional>

#include "checker/engines.hpp"

namespace gameproof::checker {

/// A lemma that fits a small table of the def, appended to the module. Nothing here is trusted.
std::optional<ClaimId> guess_closed_form(Engines& engines, DefinitionId def, Budget& budget);

}  // namespace gameproof::checker
