// Well-formedness: whether a game or def has exactly one meaning, so that its equations may be assumed.
#pragma once

#include "core/finding.hpp"
#include "smt/instantiation/loop.hpp"

namespace gameproof::smt {

/// Records what it shows in `knowledge`. Requires that all which the declaration uses is well-formed.
WellFormedness examine(const Module& module, Knowledge& knowledge, Solver& solver, Declaration declaration,
                       Budget& budget);

}  // namespace gameproof::smt
