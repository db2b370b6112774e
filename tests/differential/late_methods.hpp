// Methods that `check` tries only after sweeps and other provers have failed. Here they come first.
#pragma once

#include "differential/bench.hpp"
#include "differential/generator.hpp"

namespace gameproof::differential {

/// Guessed witnesses, links, periods or brackets.
bool aims_at_late_method(Subject subject);
/// Requires such a subject.
Finding by_late_method(Bench& bench, ClaimId claim, Subject subject);

}  // namespace gameproof::differential
