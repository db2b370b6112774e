// Has cvc5 re-check the obligations behind a verdict.
#pragma once

#include <map>
#include <vector>

#include "checker/engines.hpp"
#include "checker/results.hpp"

namespace gameproof::checker {

class SecondSolver {
 public:
  explicit SecondSolver(Engines& engines) : engines_(engines) {}

  /// Covers the claim's own obligations, and those of the rules and unreported lemmas that it rests on.
  /// A claim without a certificate gets no opinion. A contradiction is a fault, and withdraws the verdict.
  void review(CheckedClaim& claim, CheckedFile& file);

 private:
  Engines& engines_;
};

}  // namespace gameproof::checker
