// The steps of a proof about lists, or by a rank or a period: claims about integers, which the usual engines decide.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "checker/engines.hpp"
#include "lists/workshop.hpp"

namespace gameproof::checker {

class Workshop final : public lists::Workshop {
 public:
  /// What becomes of a step that needs lists of fixed lengths.
  enum class Lists : std::uint8_t { Refused, WrittenOut };

  /// For the proof of `claim`; without one, for a proof that rules are well-formed, which has no facts.
  Workshop(Engines& engines, std::optional<ClaimId> claim, Lists lists = Lists::Refused)
      : engines_(engines), claim_(claim), lists_(lists) {}

  Module& module() override { return engines_.module(); }
  evaluator::Evaluator& evaluator() override { return engines_.evaluator(); }
  std::vector<ClaimId> facts() const override;
  Finding prove_step(ClaimId step, Budget& budget) override;

 private:
  Engines& engines_;
  std::optional<ClaimId> claim_;
  Lists lists_;
};

}  // namespace gameproof::checker
