// The instances that a claim's hints ask for.
//
// Each is a quantifier's introduction, or an instance of a universal that the problem has anyway. Those are true at any
// terms, so a wrong hint, or one that is undefined, can only waste work. All give nothing for a problem without hints.
#pragma once

#include <limits>

#include "smt/instantiation/grounding.hpp"

namespace gameproof::smt {

/// In the hints of a problem, this stands for their own claim.
inline constexpr ClaimId own_claim = std::numeric_limits<ClaimId>::max();

/// Whether `using` names the fact, or gives terms for the hypothesis.
bool is_named(const Hints* hints, const Universal& universal);

/// Of the facts and the hypothesis that `using` names.
Instances named_instances(Theory& theory, const Problem& problem);
/// A named fact that has neither terms nor a pattern is used wherever the hypothesis is.
Instances named_instances_beside(const Problem& problem, const Match& hypothesis);
/// The moves of the strategies, put into the quantifiers of the equation of one of the goal's calls.
Instances strategy_instances(Theory& theory, const Problem& problem, Term game_call, Term equation);
/// The witnesses, put into a quantifier that comes from the claim at these values of its variables.
Instances witness_instances(Theory& theory, const Problem& problem, Term quantifier, const Terms& values);
/// The same for each quantifier of an instance of the hypothesis, which may have to be shown true where it is used.
Instances witness_instances_beside(Theory& theory, const Problem& problem, const Match& hypothesis);

}  // namespace gameproof::smt
