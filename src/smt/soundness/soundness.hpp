// Whether a game or def has exactly one meaning, so that its equations may be assumed.
#pragma once

#include "core/finding.hpp"
#include "smt/search/search.hpp"

namespace gameproof::smt {

/// Records what it shows in `knowledge`. All that the declaration uses must be sound already.
WellFormedness examine(const Module& module, Knowledge& knowledge, Solver& solver, Declaration declaration,
                       Budget& budget);

}  // namespace gameproof::smt
