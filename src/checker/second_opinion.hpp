// Has cvc5 re-check the obligations behind a verdict.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "checker/engines.hpp"
#include "checker/results.hpp"
#include "smt/second_solver.hpp"

namespace gameproof::checker {

class SecondSolver {
 public:
  /// Throws UsageError if the options ask for cvc5 and it is not installed.
  explicit SecondSolver(Engines& engines);

  /// Covers the claim's own obligations, and those of the rules and lemmas that it rests on.
  /// A contradiction is a fault, and withdraws the verdict.
  void review(CheckedClaim& claim, CheckedFile& file);

 private:
  void add_opinions(const std::string& owner, const std::vector<Obligation>& obligations, OpinionTally& total);

  Engines& engines_;
  std::map<std::string, smt::Opinion> opinions_;  // By script: many claims share rules and lemmas.
};

}  // namespace gameproof::checker
