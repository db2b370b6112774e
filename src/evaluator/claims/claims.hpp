// What the evaluator does with whole declarations.
#pragma once

#include "evaluator/context.hpp"
#include "evaluator/evaluator.hpp"

namespace gameproof::evaluator {

/// A claim at some values, by the walker.
struct Trial {
  Instance instance = Instance::Holds;
  bool is_doubted = false;  // Unless a quantifier is undefined somewhere beyond its witness.
};
Trial try_claim(Context& context, const Claim& claim, const Values& values);

/// Why a result that is doubted is not final, as a clause.
inline constexpr const char* doubt_reason =
    "a quantifier without a known end found a witness, but is not known to be defined at its other values";

Sweep sweep_claim(Context& context, const Claim& claim, const std::optional<Integer>& up_to);
std::vector<std::string> explain_claim(Context& context, ClaimId claim, const Values& values);
std::vector<Diagnostic> probe_declaration(Context& context, Declaration declaration);

}  // namespace gameproof::evaluator
