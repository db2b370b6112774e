// Changes to a periodic game that no sweep can see.
#pragma once

#include <string>

#include "differential/periodic_rules.hpp"
#include "differential/periodic_table.hpp"

namespace gameproof::differential {

struct FarChange {
  RuleTexts rules;         // All of them, or only the new ones.
  bool only_adds = false;  // They are the new ones, for `with`.
  bool is_well_formed = true;
  bool needs_given = false;  // The change holds at small n, where the given z is far out.
  std::string unchanged;     // A condition under which descending play never meets the change.
};

/// Beyond 10^6, often at the edge of a machine word; now and then within the evaluator's reach.
Integer far_place(Random& random);

/// A loop, an ending, a move or a score that is new or missing at one far point, or from there on.
/// `naive` plays the game, as the first of its module, and `outcomes` are its.
FarChange far_change(const PeriodicGame& game, const Features& features, const PeriodicTable& outcomes, Naive& naive,
                     Random& random);

}  // namespace gameproof::differential
