// The steps of a proof about lists, or by a rank: claims about integers, which the usual engines decide.
#pragma once

#include <optional>
#include <vector>

#include "checker/engines.hpp"
#include "lists/workshop.hpp"

namespace gameproof::checker {

class Workshop final : public lists::Workshop {
 public:
  /// For the proof of `claim`; without one, for a proof that rules are well-formed, which has no facts.
  Workshop(Engines& engines, std::optional<ClaimId> claim) : engines_(engines), claim_(claim) {}

  Module& module() override { return engines_.module(); }
  evaluator::Evaluator& evaluator() override { return engines_.evaluator(); }
  std::vector<ClaimId> facts() const override;
  Finding prove_step(ClaimId step, Budget& budget) override;

 private:
  Engines& engines_;
  std::optional<ClaimId> claim_;
};

}  // namespace gameproof::checker
