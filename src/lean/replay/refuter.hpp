// One contradiction, from raw facts to its Lean proof: the ground prover, and the answers to its questions about terms.
#pragma once

#include <optional>

#include "lean/ground/prover.hpp"
#include "lean/replay/quantifiers.hpp"

namespace gameproof::lean::replay {

class Refuter final : private ground::Background {
 public:
  using Premises = std::vector<ground::StepId>;

  explicit Refuter(Workbench& bench) : bench_(bench), quantifiers_(bench) {}

  Quantifiers& quantifiers() { return quantifiers_; }
  Premises assume(const Facts& facts);
  /// These two give nothing if it does not follow, and throw NoProof or LimitReached if they cannot tell.
  std::optional<ground::StepId> derive(Raw formula, const Premises& premises);
  std::optional<ground::StepId> refute(const Premises& premises);
  /// Of `False`.
  Fact proof_of(ground::StepId contradiction);
  /// Why something did not follow.
  NoProof failure() const { return NoProof(gap_.empty() ? "a step of Z3's proof could not be repeated" : gap_); }

 private:
  Facts definitions(Raw term) override;
  Facts properties(Raw term) override;
  Fact congruence(Raw a, Raw b) override;
  Facts witness(Raw quantifier) override;
  Facts instances(Raw quantifier, const Raws& witnessed) override;
  /// The proof may do without a fact that cannot be had.
  Facts if_proved(const std::function<Facts()>& facts);

  Workbench& bench_;
  Quantifiers quantifiers_;
  ground::Steps steps_;
  std::string gap_;  // Why the first such fact has no proof.
};

/// Adds a theorem over the formula's free symbols, and gives it at those. The facts may have no others.
Fact proved_from(Workbench& bench, Raw formula, const Facts& facts);

}  // namespace gameproof::lean::replay
