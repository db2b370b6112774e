// One claim's way through the stages. Every engine's answer, for any command, goes from here into the evidence.
#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "checker/evidence.hpp"
#include "checker/stages.hpp"

namespace gameproof::checker {

/// What failed attempts leave for the advice.
struct Leads {
  std::shared_ptr<const OpenGoal> open_goal;  // Of the last attempt by Z3 on the claim as it is written.
  Hints hints;                                // The claim's own, and guessed ones that cover every sample.
  std::vector<std::string> hint_lines;        // The guessed ones, as a user would write them.
  std::shared_ptr<const OpenGoal> open_goal_with_hints;
};

class ClaimCheck {
 public:
  /// Sweeps end at `up_to`, if it is given.
  ClaimCheck(Engines& engines, ClaimId id, std::optional<Integer> up_to = std::nullopt);

  /// Asks the stage's engine. A prover is passed over if the claim is settled, or the options or the rules forbid it.
  /// Throws InternalFault where engines disagree, and RuleFault for wrong rules. Requires a stage with a task.
  void run(const Stage& stage, Budget& budget);
  /// Whether the options allow a prover, and all the rules that the claim uses are well-formed.
  bool may_prove(Budget& budget);

  /// A solution that breaks its game's equation is wrong at that position or at one of its options, and the claim may
  /// state that one with its coordinates in another order. So the claim is evaluated at all of these.
  void examine_broken_equation(Budget& budget);
  /// Values at which the claim may fail. They count if the evaluator finds that it does.
  void suggest(const Values& values) { evidence_.add_suggestion(values); }
  /// Where the automata last found that the solution which the claim states breaks the equation.
  std::optional<Values> broken_position() const { return breach_ ? std::optional(breach_->position) : std::nullopt; }
  /// The values at which the last proof by a rank stopped, if it names any. The claim may hold there.
  const Values& stalled_values() const { return stalled_values_; }

  ClaimId id() const { return id_; }
  bool needs_lists() const { return engines_.needs_lists({Declaration::Kind::Claim, id_}); }
  /// The greatest length, if the claim needs lists and can be written out in coordinates.
  std::optional<std::size_t> fixed_length(Budget& budget);
  /// It fails at known values, and no prover can tell more: for lists of any length, none finds the smallest.
  bool has_last_counterexample(Budget& budget);
  /// Only an order of attempts depends on this.
  bool speaks_of_digits() const;
  const Claim& claim() const { return claim_; }
  const Evidence& evidence() const { return evidence_; }
  Leads& leads() { return leads_; }
  CheckedClaim verdict(const Budget& budget);

 private:
  void sweep(const Stage& stage, Budget& budget);
  void try_long_lists(const Stage& stage, Budget& budget);
  template <typename Ask>
  void consult(Engine prover, const Stage& stage, Budget& budget, const Ask& ask);
  template <typename Ask>
  void consult_reduction(const Stage& stage, Budget& budget, const Ask& ask);
  void consult(ListMethod method, const Stage& stage, Budget& budget);
  void ask_z3(const Stage& stage, Budget& budget);
  void seek_rank(const Stage& stage, Budget& budget);

  Engines& engines_;
  const CheckOptions& options_;
  ClaimId id_;
  const Claim& claim_;
  Hints written_hints_;
  std::optional<Integer> up_to_;
  Evidence evidence_;
  std::optional<Breach> breach_;
  Values stalled_values_;
  Leads leads_;
  Budget::Clock::time_point start_ = Budget::Clock::now();
  std::map<Engine, double> seconds_;
};

}  // namespace gameproof::checker
