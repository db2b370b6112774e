// What the attempts on one claim come to: a proof, the smallest counterexample, or the reason why there is neither.
#pragma once

#include "smt/claims/attempts.hpp"
#include "smt/claims/impasse.hpp"
#include "smt/claims/prove.hpp"

namespace gameproof::smt {

class Findings {
 public:
  Findings(Workspace& workspace, const Statement& statement, Purpose purpose)
      : workspace_(workspace), theory_(workspace.theory), statement_(statement), purpose_(purpose) {}

  /// The symmetries that later attempts may use. A proof includes the steps of those that it does use.
  void set_symmetries(Symmetries symmetries) { symmetries_ = std::move(symmetries); }
  const Symmetries& symmetries() const { return symmetries_; }
  /// The problem whose witnesses are the claim's counterexamples, undefined ones too.
  Problem any_failure() const;

  /// Adds a step to the proof, after the symmetries that it uses. False if its base cases are too hard.
  bool record(Property property, const Refutation& refutation, const Terms& measure);
  /// Empty unless the attempt's conclusion settles the claim.
  std::optional<Finding> finish(const Attempt& attempt, Conclusion conclusion);
  Finding refute(const Values& values);

  void report_failure(const Attempt& attempt);
  void report_failure(Impasse impasse) { stuck_ = std::move(impasse); }
  Finding unproved() const;
  /// What is known when a limit has ended the attempts. Throws it again if nothing is.
  Finding stopped_by(const LimitReached& stop) const;

 private:
  /// Explaining has a budget of its own, so that it changes no verdict.
  void on_the_side(const std::function<void()>& action);
  std::optional<Finding> conclude(const Attempt& attempt);

  Workspace& workspace_;
  Theory& theory_;
  const Statement& statement_;
  Purpose purpose_;
  Symmetries symmetries_;
  Derivation derivation_;
  std::optional<Impasse> stuck_;  // Why there is no proof so far.
  std::optional<Finding> found_;  // A counterexample, while a smaller one is sought.
};

}  // namespace gameproof::smt
