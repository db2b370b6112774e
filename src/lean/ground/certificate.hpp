// A derivation of the empty clause as a Lean proof, by the checker of lean/Gameproof/Replay.
#pragma once

#include <string>

#include "lean/development/development.hpp"
#include "lean/ground/clauses.hpp"

namespace gameproof::lean::ground {

/// A proof of `False` from the facts that the step rests on. Its tables are added to the development.
/// Throws NoProof if Lean would take too long.
Fact write_refutation(Development& development, RawStore& store, Steps& steps, StepId contradiction);

}  // namespace gameproof::lean::ground
