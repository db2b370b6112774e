// What the engines have said about one claim. Each answer is held against the others as it arrives, and each
// counterexample from a prover is replayed by the evaluator. A disagreement throws InternalFault.
#pragma once

#include <map>
#include <optional>
#include <string>

#include "checker/engines.hpp"
#include "checker/results.hpp"

namespace gameproof::checker {

class Evidence {
 public:
  Evidence(Engines& engines, ClaimId claim);

  void add(evaluator::Sweep sweep);
  void add(Engine prover, Finding finding);
  /// Why no prover may be asked.
  void add_obstacle(std::string reason) { reasons_[Engine::Smt] = std::move(reason); }

  /// The widest so far.
  const evaluator::Sweep& sweep() const { return sweep_; }
  /// The evaluator has covered the claim's whole range, or found where it fails.
  bool is_swept() const;
  /// An engine that may decide has a proof, or the smallest counterexample.
  bool is_settled() const;
  bool has_prover_counterexample() const { return has_counterexample(best_.verdict); }

  CheckedClaim verdict(bool is_out_of_time);

 private:
  std::optional<evaluator::Instance> replay(const Values& values);
  bool adopt_suggestion(Finding& finding);
  void confirm(const Finding& finding);
  void require_agreement(const Finding& one, const Finding& other) const;
  bool is_stronger(const Finding& finding) const;
  std::string summary(const Finding& finding) const;
  void explain_counterexample(CheckedClaim& result);
  void explain_doubt(CheckedClaim& result, bool is_out_of_time);

  Engines& engines_;
  const CheckOptions& options_;
  ClaimId id_;
  const Claim& claim_;
  /// A counterexample found at the last moment is still replayed, with a little counted work.
  Budget untimed_;
  evaluator::Sweep sweep_;
  Finding best_;  // From the provers.
  std::map<Engine, std::string> reasons_;
  std::map<Values, std::string> replay_notes_;
};

}  // namespace gameproof::checker
