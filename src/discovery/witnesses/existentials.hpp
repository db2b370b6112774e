// Terms for the `exists` of a claim.
#pragma once

#include "discovery/witnesses/term_bank.hpp"

namespace gameproof::discovery {

/// An `exists` that a proof may have to show, or a `forall` that it may have to refute.
struct Existential {
  ExprPtr quantifier;
  bool is_assumed_too = false;  // It stands under an `iff` or in a condition.
};

/// Those in the subject that have no constant range, and stand in no other quantifier.
std::vector<Existential> unbounded_existentials(Subject& subject);

/// None if no terms are found. A value that the quantifier names is likely to be of use in a winning move, so it joins
/// the grammar's seeds. `lemmas` are proved claims.
Exprs guess_terms(Subject& subject, const Existential& existential, const std::vector<ClaimId>& lemmas,
                  Grammar& grammar);

}  // namespace gameproof::discovery
