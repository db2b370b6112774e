// That a recursive def is not negative, by the step of Z3's proof that the def is well-formed.
#pragma once

#include "lean/development/development.hpp"

namespace gameproof::lean::replay {

/// A claim over the def's variables, whose finding is that step as an induction.
ClaimId claim_not_negative(Development& development, DefinitionId definition);

}  // namespace gameproof::lean::replay
