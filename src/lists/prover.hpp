// Proofs about all lists, by their summaries. docs/lists.md has the method.
#pragma once

#include "lists/workshop.hpp"

namespace gameproof::lists {

/// Requires that all which the claim and the facts depend on is well-formed. Gives Proved (defined and true) or
/// Unknown. An Unknown may carry values at which the claim is suspected to fail. Only an interrupt or a fault throws.
Finding prove(Workshop& workshop, ClaimId claim, Budget& budget);

/// For a game or def that needs_lists(). Requires that all which it uses is well-formed. It shows no faults.
WellFormedness check_well_formedness(Workshop& workshop, Declaration game_or_definition, Budget& budget);

}  // namespace gameproof::lists
