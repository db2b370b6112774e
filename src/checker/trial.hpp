// The trial of one claim: which engine is asked when, and with how much work.
#pragma once

#include "checker/engines.hpp"
#include "checker/results.hpp"
#include "checker/solutions.hpp"

namespace gameproof::checker {

struct Trial {
  CheckedClaim result;
  bool is_vacuous = false;  // No values meet its `where`.
};

/// How far a trial goes before it settles for `bounded`.
enum class Persistence : std::uint8_t { FirstAttempts, Full };

/// Throws InternalFault where engines disagree, RuleFault for wrong rules, and LimitReached for an interrupt alone.
Trial try_claim(Engines& engines, Discoveries& discoveries, ClaimId claim, Persistence persistence = Persistence::Full);

}  // namespace gameproof::checker
