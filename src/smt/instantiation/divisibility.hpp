// Refining a model with number theory.
//
// A problem that is solved `by_divisibility` treats a remainder as an unknown between 0 and its divisor, with no
// quotient and no product. Any instance is true, so nothing in choosing them needs to be trusted.
#pragma once

#include "smt/instantiation/model_based.hpp"
#include "smt/theory/playout.hpp"

namespace gameproof::smt {

/// Adds instances that the model calls for, or else some that bring new terms. False if there are none.
bool refine_divisibility(const Problem& problem, Grounding& grounding, const Model& model, InstanceFinder& finder,
                         Playout& playout);

}  // namespace gameproof::smt
