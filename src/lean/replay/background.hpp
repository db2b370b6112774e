// Answers the ground prover's questions about terms, from the laws of games, built-ins and quantifiers.
#pragma once

#include "lean/ground/prover.hpp"
#include "lean/replay/quantifiers.hpp"

namespace gameproof::lean::replay {

class Background final : public ground::Background {
 public:
  Background(Workbench& bench, Quantifiers& quantifiers) : bench_(bench), quantifiers_(quantifiers) {}

  Facts definitions(Raw term) override;
  Facts properties(Raw term) override;
  Fact congruence(Raw a, Raw b) override;
  Facts witness(Raw quantifier) override;
  Facts instances(Raw quantifier, const Raws& witnessed) override;

  /// Why the first fact that was left out has no proof. Empty if none was.
  const std::string& gap() const { return gap_; }

 private:
  /// The proof may do without a fact that cannot be had.
  Facts if_proved(const std::function<Facts()>& facts);

  Workbench& bench_;
  Quantifiers& quantifiers_;
  std::string gap_;
};

}  // namespace gameproof::lean::replay
