// What the engines have said about one claim. Each answer is held against the others as it arrives, and each
// counterexample from a prover is replayed by the evaluator. A disagreement throws InternalFault.
#pragma once

#include <map>
#include <optional>
#include <string>

#include "checker/engines.hpp"
#include "checker/results.hpp"
#include "checker/stages.hpp"

namespace gameproof::checker {

/// One engine's answer in a few words: "refuted at n = 5 by automata".
std::string describe(const Claim& claim, const Finding& finding);

class Evidence {
 public:
  Evidence(Engines& engines, ClaimId claim);

  void add(evaluator::Sweep sweep);
  /// Of a prover's reasons, that of the attempt with the most `work` for a proof is kept.
  void add(Task task, Finding finding, Work work);
  /// Whether the evaluator finds that the claim fails at these values, which then count. Throws LimitReached.
  bool try_values(const Values& values, Budget& budget);
  /// Values that count if the evaluator's replay finds that the claim fails there.
  void add_suggestion(const Values& values) { adopt(values, replay(values)); }
  /// A position near which the claim probably fails, out of the evaluator's reach.
  void add_suspect(Values position) { suspect_ = std::move(position); }
  /// Why no prover may be asked.
  void add_obstacle(std::string reason) { failures_[Task::Smt] = {.reason = std::move(reason)}; }

  /// The widest so far.
  const evaluator::Sweep& sweep() const { return sweep_; }
  /// The evaluator has covered the claim's whole range, or found where it fails.
  bool is_swept() const;
  /// An engine that may decide has a proof, or the smallest counterexample.
  bool is_settled() const;
  bool is_proved() const;
  /// From any engine.
  std::optional<Values> counterexample() const;
  bool has_prover_counterexample() const { return has_counterexample(best_.verdict); }

  /// The proof or counterexample alone, for a step that no report shows. Otherwise Unknown, with the provers' reason.
  Finding decision() const;
  CheckedClaim verdict(bool is_out_of_time);

 private:
  struct Failure {
    std::string reason;
    std::optional<Limit> limit;
    Work work = 0;
  };

  evaluator::Instance evaluate(const Values& values, Budget& budget, Oracle* oracle);
  std::optional<evaluator::Instance> replay(const Values& values);
  bool adopt(const Values& values, std::optional<evaluator::Instance> instance);
  void weigh(Finding finding);
  void confirm(const Finding& finding);
  void require_agreement(const Finding& one, const Finding& other) const;
  bool is_stronger(const Finding& finding) const;
  bool takes_sweep() const;
  std::vector<Failure> provers_failures() const;
  void explain_counterexample(CheckedClaim& result);
  void explain_missing_proof(CheckedClaim& result, bool is_out_of_time);

  Engines& engines_;
  const CheckOptions& options_;
  ClaimId id_;
  const Claim& claim_;
  /// A counterexample found at the last moment is still replayed, with a little counted work.
  Budget untimed_;
  evaluator::Sweep sweep_;
  Finding best_;       // From the provers.
  Finding by_length_;  // The one with the greatest proved length.
  std::map<Task, Failure> failures_;
  std::optional<Values> suspect_;
  std::map<Values, std::string> replay_notes_;
};

}  // namespace gameproof::checker
