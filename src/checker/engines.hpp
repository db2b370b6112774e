// The three engines over one module, and what has been established about it so far.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "automata/decider.hpp"
#include "checker/options.hpp"
#include "evaluator/evaluator.hpp"
#include "smt/prover.hpp"

namespace gameproof::checker {

/// Lends the evaluator's values of small positions to the automata.
class EvaluatorHints : public Oracle {
 public:
  EvaluatorHints(evaluator::Evaluator& evaluator, const CheckOptions& options)
      : evaluator_(evaluator), options_(options) {}
  /// Hints are paid from this budget from now on; null for none.
  void charge(Budget* budget) { budget_ = budget; }
  std::optional<bool> wins(GameId game, const Values& position) override;
  std::optional<Integer> grundy(GameId game, const Values& position) override;

 private:
  evaluator::Evaluator& evaluator_;
  const CheckOptions& options_;
  Budget* budget_ = nullptr;
};

class Engines {
 public:
  Engines(Module& module, CheckOptions options);
  virtual ~Engines() = default;
  Engines(const Engines&) = delete;
  Engines& operator=(const Engines&) = delete;

  Module& module() { return module_; }
  const CheckOptions& options() const { return options_; }
  evaluator::Evaluator& evaluator() { return evaluator_; }
  smt::Prover& prover() { return prover_; }
  automata::Decider& decider() { return decider_; }

  /// Examines a game or def, and what it depends on, once. Throws RuleFault for rules that are shown to be wrong.
  const Soundness& soundness(Declaration declaration, Budget& budget);
  const std::map<Declaration, Soundness>& examined() const { return soundness_; }
  /// Why no prover may speak about this claim; empty if all that it depends on is sound.
  std::optional<std::string> obstacle(ClaimId claim, Budget& budget);

  /// A prover's word on a claim, given the facts; Unknown if there is an obstacle. Virtual so that a test can lie.
  virtual Finding ask(Engine prover, ClaimId claim, Budget& budget);

  /// Lets a proved claim serve later proofs, unless it speaks of something that may be unsound.
  void add_fact(ClaimId claim, Budget& budget);
  const std::vector<ClaimId>& facts() const { return facts_; }

 private:
  Soundness examine(Declaration declaration, Budget& budget);
  std::optional<std::string> first_unsound(const std::vector<Declaration>& examined) const;

  Module& module_;
  CheckOptions options_;
  evaluator::Evaluator evaluator_;
  EvaluatorHints hints_;
  smt::Prover prover_;
  automata::Decider decider_;
  std::map<Declaration, Soundness> soundness_;
  std::vector<ClaimId> facts_;
};

/// The result of `work`, or nothing if a limit stops it. An interrupt is passed on.
template <typename Function>
auto within_limits(Function work) -> std::optional<decltype(work())> {
  try {
    return work();
  } catch (const LimitReached& stop) {
    if (stop.limit() == Limit::Interrupt) throw;
    return std::nullopt;
  }
}

double seconds_since(Budget::Clock::time_point start);

}  // namespace gameproof::checker
