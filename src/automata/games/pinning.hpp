// Givens that a claim's `where` leaves only a few values: as numbers, they may be factors and divisors.
//
// No move changes a given. So the positions at which it has one value make a game of their own, with the same outcomes
// and other values, and a claim about that value needs a solution of that game alone.
#pragma once

#include <map>
#include <vector>

#include "automata/logic/theory.hpp"
#include "automata/proof/proof.hpp"

namespace gameproof::automata {

/// A given, and which of its variables: a list of fixed length has one for each member.
using GivenPart = std::pair<DefinitionId, std::size_t>;
using Pins = std::map<GivenPart, Integer>;

/// Whether it, and all that it uses, asks only about its own values of the givens. Only such a claim may be pinned.
bool may_be_pinned(const Module& module, ClaimId claim);

/// Values of some of the claim's givens, outside which its `where` is defined and false. Empty if none are found.
std::vector<Pins> pins_of(ClaimId claim, Theory& theory);

/// Still without its proof.
GivenCase case_of(const Pins& pins, const Claim& claim);

/// A copy with the same ids and variables, in which each `where` first demands the pinned values, and the rest has
/// numbers in their place.
class PinnedModule {
 public:
  /// Adds what `original` has gained. Requires the same arguments at each call.
  void catch_up(const Module& original, const Pins& pins, Budget& budget);
  const Module& module() const { return module_; }

 private:
  Module module_;
};

}  // namespace gameproof::automata
