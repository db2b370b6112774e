// What the checker lends to the list prover, which has no decision procedure of its own.
#pragma once

#include <vector>

#include "core/budget.hpp"
#include "core/finding.hpp"
#include "evaluator/evaluator.hpp"

namespace gameproof::lists {

class Workshop {
 public:
  virtual ~Workshop() = default;

  /// Steps are appended to it, so that they can speak of the file's defs and games.
  virtual Module& module() = 0;
  /// The list prover takes only guesses from it.
  virtual evaluator::Evaluator& evaluator() = 0;
  /// The proved claims that the proof in hand may use.
  virtual std::vector<ClaimId> facts() const = 0;
  /// The provers' word on a claim about integers, held against the evaluator like any other. It does not become a fact.
  virtual Finding prove_step(ClaimId step, Budget& budget) = 0;
};

}  // namespace gameproof::lists
