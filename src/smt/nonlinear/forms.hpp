// The polynomials whose signs matter in a conjunction, though it does not state them: both loops split on these.
#pragma once

#include "smt/terms/polynomials.hpp"

namespace gameproof::smt {

/// Each is primitive.
struct Forms {
  Terms factors;      // Unknowns of products, and the polynomials of which a constraint has the square.
  Terms differences;  // Of two things that are both squared, or multiplied by the same thing.
  Terms multipliers;  // Sums of two things that are squared, and cofactors.
  Terms triples;      // x + y - z, where all three are multiplied by the same thing.
};

Forms forms_of(const Terms& polynomials);

}  // namespace gameproof::smt
