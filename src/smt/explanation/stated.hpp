// The claim whose proof is retold.
#pragma once

#include "smt/theory/theory.hpp"

namespace gameproof::smt {

struct StatedClaim {
  const Claim& claim;
  const Hints& hints;  // Those that the proof could use.
  Terms constants;
  Term is_admitted;
  Term is_false;  // It is admitted, and its body does not hold.
};

}  // namespace gameproof::smt
