// The check of one declaration, with all that there is to tell its author. `path` names the file in the trace.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "checker/scheduler.hpp"

namespace gameproof::checker {

/// The errors and warnings on a game or def. Only an interrupt and a fault in gameproof throw.
std::vector<Diagnostic> examine_rule(Engines& engines, Declaration rule, const std::string& path);

struct ClaimReview : Attempted {
  std::vector<Diagnostic> warnings;  // On its hints; none while more effort may change them.
  std::optional<std::string> fault;  // Where gameproof contradicted itself.
};

/// A fault, or the machine's running out of memory, costs only this claim. Throws RuleFault and Interrupted.
ClaimReview review_claim(Engines& engines, Scheduler& scheduler, ClaimId claim, Effort effort, const std::string& path);

/// For a claim whose `where` no values meet.
Diagnostic vacuity_warning(const Module& module, ClaimId id);

}  // namespace gameproof::checker
