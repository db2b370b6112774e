// Instances of what holds for all lists: of a fact that no list is of some kind, and of the equations of defs.
#pragma once

#include <map>

#include "lean/lists/workspace.hpp"

namespace gameproof::lean::summaries {

/// Values for the variables of a quantifier, by their names.
using Guess = std::map<std::string, ExprPtr>;

/// What follows from `¬ ∃ ...` where its patterns match, and at the guesses. Other integers stay quantified.
/// Conditions that are `known` are left out. Any other fact is its own instance.
Facts instances_of(Workspace& workspace, const Fact& fact, const std::vector<Guess>& guesses, const Facts& known);

/// For the calls of recursive defs on lists that are empty or show their first member, and for those that these make.
Facts equations_for(Workspace& workspace, const Facts& facts);

}  // namespace gameproof::lean::summaries
