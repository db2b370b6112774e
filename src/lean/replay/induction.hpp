// The frame of a replayed proof: the claim is supposed to fail at `x0`, `x1`, ..., and to hold where a measure is less.
#pragma once

#include "lean/replay/workbench.hpp"

namespace gameproof::lean::replay {

/// `ranges → where → body`.
Raw claim_at(Workbench& bench, const Claim& claim, const Raws& values);

class Induction {
 public:
  /// Identifies the constants with the claim's variables. The measure is in terms of them, and may be empty.
  Induction(Workbench& bench, ClaimId claim, const smt::Terms& constants, const smt::Terms& measure);

  Fact failure() const;
  Fact hypothesis(const Raws& values) const;
  /// That the variables are none of these numbers, where the claim is proved apart.
  Fact base_cases(const std::vector<smt::Terms>& points) const;

  /// The theorem for the claim, from a proof of `False` that may use those facts.
  std::string conclude(const Fact& contradiction) const;

 private:
  Raw is_smaller(const Raws& values) const;

  Workbench& bench_;
  ClaimId id_;
  const Claim& claim_;
  Raws variables_;
  Raws measure_;
};

}  // namespace gameproof::lean::replay
