// Telling what happens at particular positions: how play ends there, or which move decides.
#pragma once

#include "smt/instantiation/loop.hpp"
#include "smt/proof/explanation.hpp"

namespace gameproof::smt {

/// At each position of a goal without unknowns. None if there are many.
std::vector<Play> plays_of(Workspace& workspace, Term goal);

}  // namespace gameproof::smt
