// Guesses the lemma that a stuck proof lacks. Nothing here adds a fact: a lemma counts once the user has stated it.
#pragma once

#include <optional>

#include "checker/engines.hpp"
#include "core/open_goal.hpp"

namespace gameproof::checker {

/// Whether a brief sweep finds nothing against it.
bool fits_table(Engines& engines, ClaimId lemma, Budget& budget);

/// A few of the goal's assumptions that the evaluator never finds together, as a claim appended to the module.
std::optional<ClaimId> guess_missing_lemma(Engines& engines, ClaimId claim, const OpenGoal& goal, Budget& budget);

struct LemmaTrial {
  std::optional<Integer> checked_up_to;
  bool is_proved = false;
  bool suffices = false;  // Z3 proves the claim if it may assume the lemma.
};
/// Nothing if the lemma turns out false or undefined, or is an unproved case of the claim itself.
std::optional<LemmaTrial> try_lemma(Engines& engines, ClaimId claim, ClaimId lemma, Budget& budget);

}  // namespace gameproof::checker
